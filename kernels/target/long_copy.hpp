// Copies of a kilobyte or so for each thread. A GPU is quickest where neighbours move neighbouring quads, so
// a whole warp with alike copies shares them out. Only addresses and sizes choose branches.
#pragma once

#include "kernels/target/bytes.hpp"

namespace gpucrypt {

/// Any lanes of a warp may call it.
GC_HD_NOINLINE void copy_long(ByteView from, Byte* to) {
#ifdef __CUDA_ARCH__
  constexpr int kTeam = 8;  // Its quads are a line of the cache.
  constexpr Limb kAll = ~0U;
  const auto source = reinterpret_cast<std::uintptr_t>(from.data());
  const auto target = reinterpret_cast<std::uintptr_t>(to);
  if (__activemask() == kAll) {
    const bool is_alike = from.size() == __shfl_sync(kAll, from.size(), 0);
    if (__all_sync(kAll, is_alike && (source | target | from.size()) % sizeof(Quad) == 0)) {
      const Quad* sources[kTeam];
      Quad* targets[kTeam];
      GC_UNROLL
      for (int lane = 0; lane < kTeam; ++lane) {
        sources[lane] = reinterpret_cast<const Quad*>(__shfl_sync(kAll, source, lane, kTeam));
        targets[lane] = reinterpret_cast<Quad*>(__shfl_sync(kAll, target, lane, kTeam));
      }
      __syncwarp();
      GC_ROLLED
      for (std::size_t q = threadIdx.x % kTeam; q < from.size() / sizeof(Quad); q += kTeam) {
        Quad quads[kTeam];
        GC_UNROLL
        for (int lane = 0; lane < kTeam; ++lane) quads[lane] = sources[lane][q];
        GC_UNROLL
        for (int lane = 0; lane < kTeam; ++lane) targets[lane][q] = quads[lane];
      }
      return __syncwarp();
    }
  }
#endif
  copy_to(from, to);
}

}  // namespace gpucrypt
