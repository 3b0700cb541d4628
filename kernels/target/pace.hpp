#pragma once

#include "kernels/target/target.hpp"

namespace gpucrypt {

/// Waits for the block's other threads, except those that have ended. It changes no result. Warps that go
/// through a loop together fetch it only once, which pays if it is longer than the instruction cache.
/// Threads without an item end early, which is safe from sm_70 on: PTX counts an exit as an arrival.
GC_HD void keep_pace() {
#ifdef __CUDA_ARCH__
  __syncthreads();
#endif
}

}  // namespace gpucrypt
