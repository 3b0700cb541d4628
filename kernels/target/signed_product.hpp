#pragma once

#include "kernels/target/target.hpp"

namespace gpucrypt {

/// a b / 2^32, rounded down. Written out for a GPU, it may become a whole product of 64 bits.
GC_HD std::int32_t high_product(std::int32_t a, std::int32_t b) {
#ifdef __CUDA_ARCH__
  return __mulhi(a, b);
#else
  return static_cast<std::int32_t>(std::int64_t{a} * b >> kLimbBits);
#endif
}

}  // namespace gpucrypt
