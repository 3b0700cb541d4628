// ECDSA signatures as DER: a SEQUENCE of the two INTEGERs r and s, of at most 66 bytes each.
#pragma once

#include "kernels/target/bytes.hpp"

namespace gpucrypt::der_signature {

inline constexpr Byte kInteger = 0x02;
inline constexpr Byte kSequence = 0x30;
inline constexpr Byte kSignBit = 0x80;
inline constexpr Byte kLongLength = 0x80;  ///< Lengths from here up come after the byte kOneLengthByte.
inline constexpr Byte kOneLengthByte = 0x81;

GC_HD std::size_t most_bytes(std::size_t width) { return 3 + 2 * (3 + width); }

/// A little-endian number's fewest bytes, and whether a zero must keep it from looking negative.
struct Minimal {
  GC_HD explicit Minimal(ByteView number) : digits(number) {
    while (digits.size() > 1 && digits.back() == 0) digits = digits.first(digits.size() - 1);
    size = digits.size() + (digits.back() >= kSignBit ? 1 : 0);
  }

  /// Returns the end.
  GC_HD Byte* write(Byte* to) const {
    to[0] = kInteger;
    to[1] = static_cast<Byte>(size);
    to[2] = 0;
    copy_reversed(digits, to + 2 + size - digits.size());
    return to + 2 + size;
  }

  ByteView digits;
  std::size_t size;
};

/// Takes little-endian numbers, and returns the size of what it has written.
GC_HD std::size_t write(ByteView r, ByteView s, Byte* der) {
  const Minimal first(r);
  const Minimal second(s);
  const std::size_t size = 2 + first.size + 2 + second.size;
  Byte* next = der;
  *next++ = kSequence;
  if (size >= kLongLength) *next++ = kOneLengthByte;
  *next++ = static_cast<Byte>(size);
  return second.write(first.write(next)) - der;
}

/// Takes an INTEGER off the front of `rest`.
GC_HD bool read_integer(ByteView& rest, std::size_t width, ByteView& digits) {
  if (rest.size() < 3 || rest[0] != kInteger || rest[1] == 0 || rest[1] > rest.size() - 2) return false;
  digits = rest.subspan(2, rest[1]);
  rest = rest.subspan(2 + digits.size());
  const bool has_sign_byte = digits.size() > 1 && digits[0] == 0;
  if (has_sign_byte) digits = digits.subspan(1);
  return has_sign_byte == (digits[0] >= kSignBit) && digits.size() <= width;
}

/// Finds the big-endian digits of r and s. False unless `der` is exactly what `write` would give for two
/// numbers of `width` bytes.
GC_HD bool read(ByteView der, std::size_t width, ByteView& r, ByteView& s) {
  if (der.size() < 3 || der[0] != kSequence) return false;
  const bool is_long = der[1] == kOneLengthByte;
  const std::size_t size = der[is_long ? 2 : 1];
  ByteView rest = der.subspan(is_long ? 3 : 2);
  if (size != rest.size() || is_long != (size >= kLongLength)) return false;
  return read_integer(rest, width, r) && read_integer(rest, width, s) && rest.empty();
}

}  // namespace gpucrypt::der_signature
