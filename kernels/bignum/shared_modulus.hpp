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

struct SharedExponent {
  static constexpr int kMaxBits = 16384;

  Limb limbs[kMaxBits / kLimbBits + 1];
  int bits;  ///< A public bound on its length; at least 1.

  /// `width` bits from bit `first` up.
  GC_HD Limb digit(int first, int width) const {
    const int limb = first / kLimbBits;
    return funnel_right(limbs[limb], limbs[limb + 1], first % kLimbBits) & ((1U << width) - 1);
  }
};

}  // namespace gpucrypt
