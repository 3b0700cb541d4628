// Bytes and integers as text, against OpenSSL and GMP.
#include <openssl/evp.h>

#include <algorithm>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/integer.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "core/plumbing/text/encoding.hpp"
#include "core/plumbing/text/escaping.hpp"
#include "core/plumbing/text/integer_text.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

std::string encoded(Encoding encoding, std::string_view bytes) {
  SecretBytes text = {'>'};
  encode(encoding, as_bytes(bytes), text);
  return std::string(as_text(text).substr(1));
}

std::string decoded(Encoding encoding, std::string_view text) {
  SecretBytes bytes = {'>'};
  decode(encoding, text, "digest", bytes);
  return std::string(as_text(bytes).substr(1));
}

bool decodes(Encoding encoding, std::string_view text) {
  try {
    decoded(encoding, text);
    return true;
  } catch (const ItemError&) {
    return false;
  }
}

Integer parsed(std::string_view text, int max_bits = 65536) {
  Arena arena;
  const LimbView limbs = parse_integer(text, max_bits, "a", arena);
  REQUIRE((limbs.empty() || limbs.back() != 0));
  return from_limbs(limbs);
}

std::string openssl_base64(const std::string& bytes) {
  std::string text(2 * bytes.size() + 8, 0);
  text.resize(EVP_EncodeBlock(reinterpret_cast<Byte*>(text.data()), as_bytes(bytes).data(), bytes.size()));
  return text;
}

TEST_CASE("every length encodes as OpenSSL and GMP do, and decodes back") {
  TestValues values(1);
  for (std::size_t size = 0; size < 400; ++size) {
    CAPTURE(size);
    std::string bytes(size, 0);
    values.fill({reinterpret_cast<Byte*>(bytes.data()), size});
    const std::string base64 = openssl_base64(bytes);
    std::string url = base64.substr(0, base64.find('='));
    std::ranges::replace(url, '+', '-');
    std::ranges::replace(url, '/', '_');
    const std::string hex = from_octets(as_bytes("\1" + bytes)).get_str(16).substr(1);

    REQUIRE(encoded(Encoding::base64, bytes) == base64);
    REQUIRE(encoded(Encoding::base64url, bytes) == url);
    REQUIRE(encoded(Encoding::hex, bytes) == hex);
    REQUIRE(decoded(Encoding::base64url, base64) == bytes);
    REQUIRE(decoded(Encoding::base64, url) == bytes);
    REQUIRE(decoded(Encoding::hex, hex) == bytes);
    REQUIRE(decoded(Encoding::hex, "0X" + from_octets(as_bytes("\1" + bytes)).get_str(-16).substr(1)) ==
            bytes);
  }
}

TEST_CASE("only the digits of an encoding pass, in every place") {
  for (int c = 0; c < 256; ++c) {
    for (std::size_t place = 2; place < 39; ++place) {
      CAPTURE(c, place);
      std::string text(40, '1');
      text[place] = static_cast<char>(c);
      REQUIRE(is_hex(text) == (std::isxdigit(c) != 0));
      if (c == '\n' || c == '\r' || place % 6 != 0) continue;
      REQUIRE(decodes(Encoding::base64, text) ==
              (std::isalnum(c) || c == '+' || c == '/' || c == '-' || c == '_'));
      if (!std::isdigit(c)) REQUIRE_THROWS_AS(parsed(text), ItemError);
    }
  }
}

TEST_CASE("padding must be right or absent") {
  for (const char* text : {"Q", "QQ=", "Q===", "====", "QQ==QQ==", "QUJD=", "QUJD===="}) {
    CAPTURE(text);
    CHECK_FALSE(decodes(Encoding::base64, text));
  }
}

TEST_CASE("spaces around a value and line ends within it change nothing") {
  CHECK(decoded(Encoding::base64, " QUJD\r\nREU=\n") == "ABCDE");
  CHECK(parsed(" 12\t") == 12);
}

TEST_CASE("a value that fails says where, and what would fit") {
  CHECK_THROWS_WITH(decoded(Encoding::base64, "QUJD*EU="), "digest: not base64 at character 5");
  CHECK_THROWS_WITH(decoded(Encoding::hex, "QUJDREU="), mentions("--encoding base64"));
  CHECK_THROWS_WITH(decoded(Encoding::hex, "0x12345 "), mentions("odd number"));
  CHECK_THROWS_WITH(parsed("ff"), mentions("0x"));
  CHECK_THROWS_WITH(parsed("1.0"), mentions("fraction"));
  CHECK_THROWS_WITH(parsed("1e3"), mentions("exponent"));
  CHECK_THROWS_WITH(parsed("-1"), mentions("negative"));
  CHECK_THROWS_WITH(parsed("1,000"), mentions("separators"));
  CHECK_THROWS_WITH(parsed("0x"), mentions("no digits"));
  CHECK_THROWS_WITH(parsed(""), mentions("empty"));
}

TEST_CASE("integers of every length are read and written as GMP does") {
  TestValues values(2);
  SecretVector<Limb> scratch;
  for (int bits = 1; bits < 20000; bits += 1 + bits / 300 * bits / 20) {
    const Integer ten_to_the = Integer("1" + std::string(bits * 3 / 10, '0'));
    for (const Integer& value : {values.uniform_bits(bits), values.hostile_bits(bits),
                                 Integer(power_of_two(bits) - 1), ten_to_the, Integer(ten_to_the - 1)}) {
      CAPTURE(bits);
      REQUIRE(parsed(value.get_str(), bits) == value);
      REQUIRE(parsed("0x" + value.get_str(16), bits) == value);

      std::vector<Byte> octets(byte_length(value) + values.index(12));
      to_octets(value, octets);
      Buffer text;
      append_decimal(octets, scratch, text);
      append_hex(octets, false, text);
      REQUIRE(as_text(text.view()) == value.get_str() + "0x" + value.get_str(16));
    }
    REQUIRE_THROWS_WITH(parsed(power_of_two(bits).get_str(), bits), mentions("limit"));
    REQUIRE_THROWS_WITH(parsed("0x" + power_of_two(bits).get_str(16), bits), mentions("limit"));
  }
}

TEST_CASE("leading zeros do not count towards the limit, and pad hex to its width") {
  CHECK(parsed(std::string(5000, '0') + "255", 8) == 255);
  Buffer text;
  append_hex(std::vector<Byte>{0, 0, 0, 0, 0, 0, 0, 0xa, 0xbc}, true, text);
  CHECK(as_text(text.view()) == "0x000000000000000abc");
}

TEST_CASE("no text breaks out of a JSON string or reaches a terminal raw") {
  const std::string hostile = "a\"\\\n\x1b[2J\x7f\xc2\x9b\xff\xed\xa0\x80 é😀";
  Buffer json;
  append_json_string(hostile, json);
  CHECK(as_text(json.view()) == R"("a\"\\\n\u001b[2J\u007f\u009b\ufffd\ufffd\ufffd\ufffd é😀")");
  CHECK(printable(hostile) == R"(a"\\x0a\x1b[2J\x7f\xc2\x9b\xff\xed\xa0\x80 é😀)");
  CHECK(is_utf8("é😀\n"));
  for (const char* text :
       {"\xc0\x80", "\xe0\x9f\xbf", "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80", "\xe2\x82", "\x80"}) {
    CHECK_FALSE(is_utf8(text));
  }
}

}  // namespace
}  // namespace gpucrypt
