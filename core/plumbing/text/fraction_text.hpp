// Fractions, held as integers in units of 2^-bits. Not constant-time.
#pragma once

#include <string_view>

#include "core/plumbing/support/buffer.hpp"
#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {

/// With no more, every unit is a normal double, and leaves half of the shortest key for the whole part.
inline constexpr int kMostFractionBits = 512;

/// Each function rounds to the nearest unit, and a tie to the even one. It throws an ItemError that starts
/// with `field`: `out_of_range` for a value that is not finite, or that takes more than `max_bits`.
struct FixedPoint {
  int bits;
  int max_bits;
  std::string_view field;

  /// A decimal number, which may have a sign, a point and an exponent; or an integer in hex after 0x.
  Integer of_text(std::string_view text) const;
  Integer of_double(double value) const;
  Integer of_integer(const Integer& value) const;
};

/// Appends the exact decimal value of so many units, without zeros at its end.
void append_fraction(const Integer& units, int bits, Buffer& text);

}  // namespace gpucrypt
