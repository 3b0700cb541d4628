#include "core/families/signatures/ecdsa/der_signature.hpp"

#include <algorithm>

namespace gpucrypt {
namespace {

constexpr Byte kInteger = 0x02;
constexpr Byte kSequence = 0x30;
constexpr Byte kSignBit = 0x80;
constexpr Byte kLongLength = 0x80;  ///< Lengths from here up come after the byte kOneLengthByte.
constexpr Byte kOneLengthByte = 0x81;

/// A number's fewest bytes, and whether a zero must come before them to keep it from looking negative.
struct Minimal {
  explicit Minimal(ByteView number) : digits(number) {
    while (digits.size() > 1 && digits[0] == 0) digits = digits.subspan(1);
    sign_bytes = digits[0] >= kSignBit ? 1 : 0;
  }

  std::size_t size() const { return sign_bytes + digits.size(); }

  ByteView digits;
  std::size_t sign_bytes;
};

void write_integer(const Minimal& number, Buffer& der) {
  const Byte head[] = {kInteger, static_cast<Byte>(number.size()), 0};
  der.append(ByteView(head).first(2 + number.sign_bytes));
  der.append(number.digits);
}

/// Takes an INTEGER off the front of `rest`.
bool read_integer(ByteView& rest, ByteSpan number) {
  if (rest.size() < 3 || rest[0] != kInteger || rest[1] == 0 || rest[1] > rest.size() - 2) return false;
  const ByteView contents = rest.subspan(2, rest[1]);
  const Minimal minimal(contents);
  if (minimal.size() != contents.size() || minimal.digits.size() > number.size()) return false;
  std::ranges::fill(number, 0);
  copy_to(minimal.digits, number.last(minimal.digits.size()).data());
  rest = rest.subspan(2 + contents.size());
  return true;
}

}  // namespace

void write_der_signature(ByteView r, ByteView s, Buffer& der) {
  const Minimal first(r);
  const Minimal second(s);
  const std::size_t size = 2 + first.size() + 2 + second.size();
  der.push_back(kSequence);
  if (size >= kLongLength) der.push_back(kOneLengthByte);
  der.push_back(static_cast<Byte>(size));
  write_integer(first, der);
  write_integer(second, der);
}

bool read_der_signature(ByteView der, ByteSpan r, ByteSpan s) {
  if (der.size() < 3 || der[0] != kSequence) return false;
  const bool is_long = der[1] == kOneLengthByte;
  const std::size_t size = der[is_long ? 2 : 1];
  ByteView rest = der.subspan(is_long ? 3 : 2);
  if (size != rest.size() || is_long != (size >= kLongLength)) return false;
  return read_integer(rest, r) && read_integer(rest, s) && rest.empty();
}

}  // namespace gpucrypt
