// The RSA kernels: their plans and their rows of the registry.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_rsa_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
