// The modexp kernels: their plans and their rows of the registry.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_modexp_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
