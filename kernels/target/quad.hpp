// The unit in which threads read and write memory.
#pragma once

#include "kernels/target/target.hpp"

namespace gpucrypt {

/// Four limbs: the widest access that a thread can make.
struct __attribute__((aligned(16), may_alias)) Quad {
  Limb limbs[4];
};

GC_HD const Quad* as_quads(const void* memory) { return static_cast<const Quad*>(memory); }
GC_HD Quad* as_quads(void* memory) { return static_cast<Quad*>(memory); }

}  // namespace gpucrypt
