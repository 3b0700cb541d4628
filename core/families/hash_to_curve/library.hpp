// Hashing to curves on the CPU: the library rows.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// Takes the multiplications from the library rows of ecmul among `rows`.
std::vector<Kernel> hashing_library_rows(std::span<const Kernel> rows);

}  // namespace gpucrypt
