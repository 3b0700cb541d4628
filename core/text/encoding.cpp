#include "core/text/encoding.hpp"

#include <fmt/core.h>

#include "core/support/error.hpp"
#include "core/support/names.hpp"
#include "core/text/characters.hpp"
#include "core/text/digit_vectors.hpp"

namespace gpucrypt {
namespace {

using namespace digits;

constexpr std::size_t kHexBytes = 8;      // In one vector of digits.
constexpr std::size_t kBase64Bytes = 12;  // The same.

/// Up to sixteen bytes, then zeros.
Chars padded(ByteView bytes) { return load_part(as_text(bytes), 0, 0); }

// The four conversions write whole vectors and then cut their output to size.

void encode_hex(ByteView bytes, SecretBytes& text) {
  const std::size_t end = text.size() + 2 * bytes.size();
  Byte* out = extend(text, 2 * bytes.size() + kCount).data();
  for (; bytes.size() >= kHexBytes; bytes = bytes.subspan(kHexBytes), out += kCount) {
    store(out, to_hex(load<std::uint64_t>(bytes.data())));
  }
  if (!bytes.empty()) store(out, to_hex(Octs(padded(bytes))[0]));
  text.resize(end);
}

template <char For62, char For63>
void encode_base64(ByteView bytes, SecretBytes& text) {
  const std::size_t count = divide_up<std::size_t>(4 * bytes.size(), 3);
  const std::size_t end = text.size() + count;
  Byte* out = extend(text, count + kCount).data();
  for (; bytes.size() >= kCount; bytes = bytes.subspan(kBase64Bytes), out += kCount) {
    store(out, to_base64(bytes.data(), For62, For63));
  }
  for (; !bytes.empty(); bytes = bytes.subspan(std::min(kBase64Bytes, bytes.size())), out += kCount) {
    const Chars last = padded(bytes);
    store(out, to_base64(reinterpret_cast<const Byte*>(&last), For62, For63));
  }
  text.resize(end);
}

bool decode_hex(std::string_view text, SecretBytes& bytes) {
  take_hex_prefix(text);
  if (text.size() % 2 != 0) return false;
  const std::size_t end = bytes.size() + text.size() / 2;
  Byte* out = extend(bytes, text.size() / 2 + kHexBytes).data();
  Validity validity;
  for (; text.size() >= kCount; text.remove_prefix(kCount), out += kHexBytes) {
    store(out, from_hex(load<Chars>(text.data()), validity));
  }
  if (!text.empty()) store(out, from_hex(load_part(text, 0, '0'), validity));
  bytes.resize(end);
  return validity.holds();
}

std::string_view without_padding(std::string_view text) {
  for (int i = 0; i < 2 && text.ends_with('='); ++i) text.remove_suffix(1);
  return text;
}

bool decode_base64(std::string_view text, SecretBytes& bytes) {
  if (text.size() % 4 == 0) text = without_padding(text);
  if (text.size() % 4 == 1) return false;
  const std::size_t count = 3 * text.size() / 4;
  const std::size_t end = bytes.size() + count;
  Byte* out = extend(bytes, count + kCount).data();
  Validity validity;
  for (; text.size() >= kCount; text.remove_prefix(kCount), out += kBase64Bytes) {
    from_base64(load<Chars>(text.data()), out, validity);
  }
  if (!text.empty()) from_base64(load_part(text, 0, 'A'), out, validity);
  bytes.resize(end);
  return validity.holds();
}

/// Leaves `bytes` as it was if `text` is not in the encoding.
bool try_decode(Encoding encoding, std::string_view text, SecretBytes& bytes) {
  const std::size_t start = bytes.size();
  const bool decoded = encoding == Encoding::hex ? decode_hex(text, bytes) : decode_base64(text, bytes);
  if (!decoded) bytes.resize(start);
  return decoded;
}

bool fits(Encoding encoding, std::string_view text) {
  SecretBytes bytes;
  return try_decode(encoding, text, bytes);
}

/// Encoders that wrap their output leave line ends inside a JSON string.
SecretBytes unwrapped(std::string_view text) {
  SecretBytes joined;
  for (const char c : trim(text)) {
    if (c != '\n' && c != '\r') joined.push_back(c);
  }
  return joined;
}

std::string hex_fault(std::string_view text) {
  const std::size_t prefix = take_hex_prefix(text) ? 2 : 0;
  const std::size_t place = text.find_first_not_of(kHexDigits);
  if (place == std::string_view::npos) return "not hex: it has an odd number of digits";
  return fmt::format("not hex at character {}", prefix + place + 1);
}

std::string base64_fault(std::string_view text) {
  const std::string_view body = without_padding(text);
  const std::size_t place = body.find_first_not_of(kBase64Digits);
  if (place != std::string_view::npos) return fmt::format("not base64 at character {}", place + 1);
  return fmt::format("not base64: {} characters cannot be a whole value", text.size());
}

std::string_view advice(Encoding encoding, std::string_view text, std::string_view field) {
  if (encoding == Encoding::hex && fits(Encoding::base64, text)) return "; for base64 use --encoding base64";
  if (is_hex(text)) return "; for hex use --encoding hex";
  if (text.starts_with('{')) return "; for JSON records use --input-format jsonl";
  if (field == "message" || field == "plaintext" || field == "label") return "; for text use --encoding text";
  if (contains_any(text, ",;\t")) return "; for CSV, cut out the one column first";
  return "";
}

}  // namespace

Encoding parse_encoding(std::string_view name) {
  const std::string loose = loose_name(name);
  if (loose == "base64") return Encoding::base64;
  if (loose == "base64url") return Encoding::base64url;
  if (loose == "hex") return Encoding::hex;
  if (loose == "text") return Encoding::text;
  throw JobError(fmt::format("unknown encoding '{}'; use base64, base64url, hex or text", name));
}

void encode(Encoding encoding, ByteView bytes, SecretBytes& text) {
  switch (encoding) {
    case Encoding::base64:
      encode_base64<'+', '/'>(bytes, text);
      for (std::size_t count = bytes.size(); count % 3 != 0; ++count) text.push_back('=');
      break;
    case Encoding::base64url: encode_base64<'-', '_'>(bytes, text); break;
    case Encoding::hex: encode_hex(bytes, text); break;
    case Encoding::text: append(text, bytes); break;
  }
}

void decode(Encoding encoding, std::string_view text, std::string_view field, SecretBytes& bytes) {
  if (encoding == Encoding::text) return append(bytes, as_bytes(text));
  if (try_decode(encoding, text, bytes)) return;

  const SecretBytes joined = unwrapped(text);
  text = as_text(joined);
  if (try_decode(encoding, text, bytes)) return;
  const std::string fault = encoding == Encoding::hex ? hex_fault(text) : base64_fault(text);
  throw ItemError(ErrorCode::bad_encoding,
                  fmt::format("{}: {}{}", field, fault, advice(encoding, text, field)));
}

bool is_hex(std::string_view text) { return fits(Encoding::hex, text); }

}  // namespace gpucrypt
