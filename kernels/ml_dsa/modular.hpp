// Arithmetic modulo q on signed 32-bit numbers, which are reduced only as far as each comment says.
//
// Constant-time. Conditions are sign bits and no `Mask`s, whose barrier would keep the host's compiler from
// vectorising the loops over coefficients.
#pragma once

#include "kernels/ml_dsa/parameters.hpp"
#include "kernels/target/signed_product.hpp"

namespace gpucrypt::ml_dsa {

using Coefficient = std::int32_t;
using Product = std::int64_t;

/// a b + c modulo 2^32.
GC_HD constexpr Coefficient low_product(Coefficient a, Coefficient b, Coefficient c = 0) {
  return static_cast<Coefficient>(static_cast<Limb>(a) * static_cast<Limb>(b) + static_cast<Limb>(c));
}

/// a / 2^32 modulo q, after Montgomery. The result's magnitude is at most |a| / 2^32 + q / 2 + 1.
GC_HD Coefficient reduce(Product a) {
  constexpr Coefficient kInverse = 58728449;
  static_assert(low_product(kInverse, kModulus) == 1);
  return static_cast<Coefficient>(a >> kLimbBits) -
         high_product(low_product(static_cast<Coefficient>(a), kInverse), kModulus);
}

/// From 0 to q - 1. Needs a from -q to q - 1.
GC_HD Coefficient canonical(Coefficient a) {
  GC_VERIFY(is_within(a, -kModulus, kModulus - 1));
  return a + (a >> 31 & kModulus);
}

/// Negative unless |a| < bound, so that an OR of many tells of them all.
GC_HD Coefficient margin(Coefficient a, Coefficient bound) { return (bound - 1 - a) | (bound - 1 + a); }

/// base^exponent modulo q, between -q / 2 and q / 2. For constants.
constexpr Coefficient centred_power(Product base, int exponent) {
  Product power = 1;
  for (; exponent > 0; exponent /= 2, base = base * base % kModulus) {
    if (exponent % 2 == 1) power = power * base % kModulus;
  }
  return static_cast<Coefficient>(power > kModulus / 2 ? power - kModulus : power);
}

/// A constant to multiply by, after Shoup.
struct alignas(8) Factor {
  Coefficient value;
  Coefficient ratio;  ///< value * 2^32 / q, to within 1/2.

  GC_HD static constexpr Factor of(Coefficient value) {
    const Product scaled = Product{value} * (Product{1} << kLimbBits);
    return {value, static_cast<Coefficient>((scaled + (value < 0 ? -kModulus : kModulus) / 2) / kModulus)};
  }

  /// `addend` plus a number between -q / 4 and 5 q / 4 that is a * value modulo q: with |a| <= 2^31, the
  /// ratio's error moves the quotient by at most 1/4, and rounding it down by less than 1.
  GC_HD Coefficient times(Coefficient a, Coefficient addend = 0) const {
    return low_product(high_product(a, ratio), -kModulus, low_product(a, value, addend));
  }
};

}  // namespace gpucrypt::ml_dsa
