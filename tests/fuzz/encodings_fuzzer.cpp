// Bytes and integers as text: what is written reads back, and what is read agrees with GMP.
#include "core/plumbing/support/integer.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/encoding.hpp"
#include "core/plumbing/text/escaping.hpp"
#include "core/plumbing/text/fraction_text.hpp"
#include "core/plumbing/text/integer_text.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {
namespace {

void check_bytes(Encoding encoding, std::string_view input) {
  SecretBytes text;
  SecretBytes bytes;
  encode(encoding, as_bytes(input), text);
  decode(encoding, as_text(text), "message", bytes);
  require(as_text(bytes) == input, "bytes read back");
  try {
    decode(encoding, input, "message", bytes);
  } catch (const ItemError&) {
    require(as_text(bytes) == input, "a failure appends nothing");
  }
}

std::optional<Integer> by_gmp(std::string_view text) {
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  if (hex) text.remove_prefix(2);
  if (text.empty() || !contains_only(text, hex ? kHexDigits : "0123456789")) return std::nullopt;
  return Integer(std::string(text), hex ? 16 : 10);
}

void check_integer(std::string_view input, int max_bits) {
  const std::optional<Integer> expected = by_gmp(trim(input));
  Integer value;
  try {
    value = parse_integer(input, max_bits, "a");
  } catch (const ItemError&) {
    return require(!expected || bit_length(*expected) > max_bits, "an integer within the limit is taken");
  }
  require(expected == value && bit_length(value) <= max_bits, "an integer is read as by GMP");

  SecretVector<Limb> scratch;
  SecretBytes octets(byte_length(value));
  to_octets(value, octets);
  Buffer text;
  append_decimal(octets, scratch, text);
  append_hex(octets, false, text);
  require(as_text(text.view()) == value.get_str() + "0x" + value.get_str(16),
          "an integer is written as by GMP");
}

void check_fraction(std::string_view input, int bits) {
  const FixedPoint format{bits, 2048, "value"};
  Integer units;
  try {
    units = format.of_text(input);
  } catch (const ItemError&) {
    return;
  }
  Buffer text;
  append_fraction(units, bits, text);
  require(format.of_text(as_text(text.view())) == units, "a fraction reads back");
  // Below 2^40 units, a double is off by far less than one.
  if (bit_length(units) > 40) return;
  const Integer by_libc = format.of_double(std::strtod(std::string(trim(input)).c_str(), nullptr));
  require(abs(by_libc - units) <= 1, "a fraction is read as by strtod");
}

}  // namespace

void fuzz(std::string_view input) {
  for (const Encoding encoding : {Encoding::base64, Encoding::base64url, Encoding::hex})
    check_bytes(encoding, input);
  for (const int max_bits : {64, 521, 65536}) check_integer(input, max_bits);
  for (const int bits : {0, 30, kMostFractionBits}) check_fraction(input, bits);

  Buffer json;
  append_json_string(input, json);
  for (const std::string& text : {std::string(as_text(json.view())), printable(input)}) {
    require(is_utf8(text) && std::ranges::none_of(text, is_control), "escaped text is printable UTF-8");
  }
}

}  // namespace gpucrypt
