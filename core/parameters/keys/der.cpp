#include "core/parameters/keys/der.hpp"

#include <openssl/objects.h>

#include <algorithm>
#include <array>

namespace gpucrypt {
namespace {

constexpr int kMaxDerDepth = 16;
constexpr Byte kIndefiniteLength = 0x80;

Der read_value(ByteView bytes, int depth);

/// The contents are values, up to two zero bytes.
Der read_indefinite(ByteView bytes, int depth) {
  if ((bytes[0] & Der::constructed) == 0 || depth == kMaxDerDepth) return {};
  std::size_t end = 2;
  while (const Der child = read_value(bytes.subspan(end), depth + 1)) end += child.whole.size();
  if (bytes.size() < end + 2 || bytes[end] != 0 || bytes[end + 1] != 0) return {};
  return {bytes[0], bytes.subspan(2, end - 2), bytes.first(end + 2)};
}

Der read_value(ByteView bytes, int depth) {
  if (bytes.size() < 2 || bytes[0] == Der::absent) return {};
  if (bytes[1] == kIndefiniteLength) return read_indefinite(bytes, depth);
  std::size_t header = 2;
  std::size_t size = bytes[1];
  if (size > kIndefiniteLength) {
    const std::size_t digits = size - kIndefiniteLength;
    if (digits > 4 || bytes.size() < header + digits) return {};
    size = 0;
    for (const Byte digit : bytes.subspan(header, digits)) size = size << 8 | digit;
    header += digits;
  }
  if (size > bytes.size() - header) return {};
  return {bytes[0], bytes.subspan(header, size), bytes.first(header + size)};
}

/// Removes the first value from `rest`.
Der take_value(ByteView& rest) {
  const Der value = read_value(rest, 0);
  rest = rest.subspan(value.whole.size());
  return value;
}

void append_pieces(const Der& string, int depth, SecretBytes& bytes) {
  if ((string.tag & Der::constructed) == 0) return append(bytes, string.contents);
  if (depth == kMaxDerDepth) return;
  for (const Der& piece : string.children()) append_pieces(piece, depth + 1, bytes);
}

}  // namespace

Der Der::first_of(ByteView bytes) { return read_value(bytes, 0); }

Der Der::operator[](std::size_t index) const {
  ByteView rest = contents;
  for (; index > 0; --index) take_value(rest);
  return take_value(rest);
}

std::vector<Der> Der::children() const {
  std::vector<Der> values;
  for (ByteView rest = contents; const Der value = take_value(rest);) values.push_back(value);
  return values;
}

Der Der::find(Byte wanted) const {
  for (ByteView rest = contents; const Der value = take_value(rest);) {
    if (value.tag == wanted) return value;
  }
  return {};
}

bool Der::starts_with(std::initializer_list<Byte> tags) const {
  if (tag != sequence) return false;
  ByteView rest = contents;
  for (const Byte wanted : tags) {
    if (take_value(rest).tag != wanted) return false;
  }
  return true;
}

ByteView Der::bits() const {
  return tag == bit_string && !contents.empty() && contents[0] == 0 ? contents.subspan(1) : ByteView();
}

SecretBytes Der::octets() const {
  SecretBytes bytes;
  append_pieces(*this, 0, bytes);
  return bytes;
}

std::optional<int> Der::small_integer() const {
  if (tag != integer || contents.empty() || contents.size() > 4 || contents[0] >= 0x80) return std::nullopt;
  int value = 0;
  for (const Byte digit : contents) value = value << 8 | digit;
  return value;
}

bool Der::is(int nid) const {
  const ASN1_OBJECT* object = OBJ_nid2obj(nid);
  return tag == object_id &&
         std::ranges::equal(contents, ByteView(OBJ_get0_data(object), OBJ_length(object)));
}

int Der::nid() const { return OBJ_obj2nid(decode_as<d2i_ASN1_OBJECT, ASN1_OBJECT_free>(*this).get()); }

std::string Der::name() const {
  std::array<char, 80> text{};
  OBJ_obj2txt(text.data(), text.size(), decode_as<d2i_ASN1_OBJECT, ASN1_OBJECT_free>(*this).get(), 0);
  return text.data();
}

}  // namespace gpucrypt
