#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_kem_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
