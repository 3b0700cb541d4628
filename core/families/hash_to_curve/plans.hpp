// The kernels of hash-to-curve: their plans and their rows of the registry.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// Needs the library rows of ecmul among `rows`.
void add_hashing_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
