// Reading global memory before it is needed. Only Hopper does any of it in the background.
#pragma once

#include "kernels/target/ptx_async.hpp"
#include "kernels/target/quad.hpp"

namespace gpucrypt::ahead {

/// Asks for a quad that the warp will read some time from now.
GC_HD void prefetch([[maybe_unused]] const Quad* quad) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  ptx::prefetch_to_l2(quad);
#endif
}

/// Starts a copy to shared memory, which the same thread may read after `await_copies`.
GC_HD void copy(const Quad* from, Quad* to) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  ptx::copy_quad(ptx::shared_address(to), from);
#else
  *to = *from;
#endif
}

GC_HD void await_copies() {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  ptx::wait_for_quads();
#endif
}

}  // namespace gpucrypt::ahead
