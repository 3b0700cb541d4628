// ML-DSA by Intel's IPP Cryptography, which judges the project's own.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// Adds none in a build without that library.
void add_ipp_ml_dsa_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
