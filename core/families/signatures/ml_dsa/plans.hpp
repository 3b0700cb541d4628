// The rows of ML-DSA in the registry; kernels/ml_dsa has the stages.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_ml_dsa_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
