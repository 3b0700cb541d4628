// ML-KEM by Intel's IPP Cryptography, which judges the kernels.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// Adds none if the build lacks the library.
void add_ipp_kem_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
