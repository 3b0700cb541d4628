// The kernels of signatures on curves: their plans and their rows of the registry.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_signature_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
