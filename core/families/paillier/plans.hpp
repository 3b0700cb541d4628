// The kernel rows of Paillier's scheme.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_paillier_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
