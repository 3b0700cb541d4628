// Random projective coordinates (Coron, 1999). A point has a representation for each nonzero element, so
// whoever chooses the point does not choose the numbers that a secret scalar works on.
#pragma once

#include "kernels/curve/curve_base.hpp"
#include "kernels/curve/operations.hpp"
#include "kernels/hash/chacha.hpp"

namespace gpucrypt {

/// An odd number below 2^bits, from a block of the launch's key stream that no other item has.
template <PrimeField F>
GC_HD typename F::Element draw_blind(const F& f, const Batch& batch, int item, int bits) {
  GC_VERIFY(is_within(bits, 1, kLimbBits * F::kLimbs));
  Uint<F::kLimbs> random = slice<F::kLimbs>(chacha20_block(batch.entropy.limbs, item, 0));
  GC_UNROLL
  for (int i = 0; i < F::kLimbs; ++i) {
    const int kept = bits - kLimbBits * i;
    if (kept < kLimbBits) random[i] &= kept > 0 ? (1U << kept) - 1 : 0;
  }
  random[0] |= 1;
  return f.from_limbs(random);
}

}  // namespace gpucrypt
