// Copies of a kilobyte or so for each thread. A GPU's thread waits long for each read, so it makes many at
// once.
#pragma once

#include "kernels/target/bytes.hpp"

namespace gpucrypt {

GC_HD_NOINLINE void copy_long(ByteView from, Byte* to) {
#ifdef __CUDA_ARCH__
  constexpr int kAtOnce = 8;
  const auto misalignment =
      reinterpret_cast<std::uintptr_t>(from.data()) | reinterpret_cast<std::uintptr_t>(to);
  GC_ROLLED
  while (misalignment % sizeof(Quad) == 0 && from.size() >= kAtOnce * sizeof(Quad)) {
    Quad quads[kAtOnce];
    GC_UNROLL
    for (int q = 0; q < kAtOnce; ++q) quads[q] = as_quads(from.data())[q];
    GC_UNROLL
    for (int q = 0; q < kAtOnce; ++q) as_quads(to)[q] = quads[q];
    from = from.subspan(sizeof quads);
    to += sizeof quads;
  }
#endif
  copy_to(from, to);
}

}  // namespace gpucrypt
