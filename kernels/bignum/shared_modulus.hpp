// Numbers that the host prepares once for all items of a group.
#pragma once

#include "kernels/bignum/memory.hpp"

namespace gpucrypt {

/// 8192 bits: the longest modulus that the kernels take.
inline constexpr int kMaxModulusLimbs = 256;

/// Zero above its value.
template <int Limbs = kMaxModulusLimbs>
struct alignas(16) SharedNumber {
  Limb limbs[Limbs];

  /// Limbs `index` * K to `index` * K + K - 1. Needs K a multiple of 4.
  template <int K>
  GC_HD Uint<K> part(int index) const {
    return load<K>(as_quads(limbs + index * K));
  }
};

struct SharedModulus {
  SharedNumber<> value;  ///< Odd.
  Limb negated_inverse;  ///< -1/value mod 2^32.
};

/// `width` bits of a number from bit `first` up. Reads the limb above that bit's, too.
GC_HD Limb digit_of(const Limb* limbs, int first, int width) {
  const int limb = first / kLimbBits;
  return funnel_right(limbs[limb], limbs[limb + 1], first % kLimbBits) & ((1U << width) - 1);
}

struct SharedExponent {
  static constexpr int kMaxBits = 16384;

  Limb limbs[kMaxBits / kLimbBits + 1];
  int bits;  ///< A public bound on its length; at least 1.

  GC_HD Limb digit(int first, int width) const { return digit_of(limbs, first, width); }
};

}  // namespace gpucrypt
