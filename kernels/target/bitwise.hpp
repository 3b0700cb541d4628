// Logic on 64 bits, in the form that suits each target.
#pragma once

#include "kernels/target/ptx.hpp"

namespace gpucrypt {

/// For many `a` with the same `b` and `c`. A GPU takes three operands at once, and nvcc 13.0 would waste an
/// instruction on joining those two.
template <class Lane>
GC_HD Lane xor_three(const Lane& a, const Lane& b, const Lane& c) {
#ifdef __CUDA_ARCH__
  Limb low = static_cast<Limb>(a ^ b);
  Limb high = static_cast<Limb>((a ^ b) >> kLimbBits);
  ptx::hide(low);
  ptx::hide(high);
  return (DoubleLimb{high} << kLimbBits | low) ^ c;
#else
  return a ^ (b ^ c);
#endif
}

}  // namespace gpucrypt
