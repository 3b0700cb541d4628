// The one way for constant-time code to branch on something that comes from a secret.
#pragma once

#include "kernels/target/mask.hpp"

namespace gpucrypt {

/// Only the test that tracks secrets through the host build defines this.
__attribute__((weak)) void note_declassified(Limb& value);

/// For a value that is published anyway, such as a part of a public key.
GC_HD Limb declassify(Limb value) {
#ifndef __CUDA_ARCH__
  if (note_declassified != nullptr) note_declassified(value);
#endif
  return value;
}

/// For a condition that tells nothing of the secrets that are used, such as that a random draw was discarded.
GC_HD bool declassify(Mask condition) { return declassify(condition.bits()) != 0; }

}  // namespace gpucrypt
