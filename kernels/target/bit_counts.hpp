// Counts of a public limb's bits. nvcc does not compile those of <bit> for a GPU.
#pragma once

#include <bit>

#include "kernels/target/target.hpp"

namespace gpucrypt {

GC_HD int count_bits(Limb value) {
#ifdef __CUDA_ARCH__
  return __popc(value);
#else
  return std::popcount(value);
#endif
}

/// The place of the lowest bit that is set. Needs one.
GC_HD int lowest_bit(Limb value) { return count_bits(~value & (value - 1)); }

}  // namespace gpucrypt
