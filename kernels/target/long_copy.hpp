// Copies of a kilobyte or more for each thread. A GPU is quickest where neighbours move neighbouring quads,
// so a whole warp with copies of one size shares them out. Only addresses and sizes choose branches.
#pragma once

#include "kernels/target/bytes.hpp"

namespace gpucrypt {

#ifdef __CUDA_ARCH__
namespace widely {

inline constexpr Limb kAllLanes = ~0U;

__device__ __forceinline__ Quad load_skewed_quad(std::uintptr_t address) {
  const int skew = address % kLimbBytes;
  const Limb* const limbs = reinterpret_cast<const Limb*>(address - skew);
  const Limb beyond = skew != 0 ? limbs[4] : 0;
  return {{funnel_right(limbs[0], limbs[1], 8 * skew), funnel_right(limbs[1], limbs[2], 8 * skew),
           funnel_right(limbs[2], limbs[3], 8 * skew), funnel_right(limbs[3], beyond, 8 * skew)}};
}

/// Each lane has `count` quads to move to an aligned `target`.
template <bool IsSourceAligned>
__device__ __forceinline__ void copy_together(std::uintptr_t source, std::uintptr_t target,
                                              std::size_t count) {
  constexpr int kTeam = 8;  // Its quads are a line of the cache.
  std::uintptr_t sources[kTeam];
  Quad* targets[kTeam];
  GC_UNROLL
  for (int lane = 0; lane < kTeam; ++lane) {
    sources[lane] = __shfl_sync(kAllLanes, source, lane, kTeam);
    targets[lane] = reinterpret_cast<Quad*>(__shfl_sync(kAllLanes, target, lane, kTeam));
  }
  __syncwarp();
  GC_ROLLED
  for (std::size_t q = threadIdx.x % kTeam; q < count; q += kTeam) {
    Quad quads[kTeam];
    GC_UNROLL
    for (int lane = 0; lane < kTeam; ++lane) {
      const std::uintptr_t address = sources[lane] + q * sizeof(Quad);
      quads[lane] = IsSourceAligned ? *reinterpret_cast<const Quad*>(address) : load_skewed_quad(address);
    }
    GC_UNROLL
    for (int lane = 0; lane < kTeam; ++lane) targets[lane][q] = quads[lane];
  }
  __syncwarp();
}

}  // namespace widely
#endif

/// Any lanes of a warp may call it.
GC_HD_NOINLINE void copy_long(ByteView from, Byte* to) {
#ifdef __CUDA_ARCH__
  using widely::kAllLanes;
  const auto source = reinterpret_cast<std::uintptr_t>(from.data());
  const auto target = reinterpret_cast<std::uintptr_t>(to);
  if (__activemask() == kAllLanes &&
      __all_sync(kAllLanes,
                 from.size() == __shfl_sync(kAllLanes, from.size(), 0) && from.size() >= sizeof(Quad))) {
    const std::size_t count = from.size() / sizeof(Quad);
    if (__all_sync(kAllLanes, (source | target | from.size()) % sizeof(Quad) == 0))
      return widely::copy_together<true>(source, target, count);

    // Each lane copies its own ends.
    const std::size_t head = -target % sizeof(Quad);
    const std::size_t tail = head + (count - 1) * sizeof(Quad);
    widely::copy_together<false>(source + head, target + head, count - 1);
    copy_to(from.first(head), to);
    from = from.subspan(tail);
    to += tail;
  }
#endif
  copy_to(from, to);
}

}  // namespace gpucrypt
