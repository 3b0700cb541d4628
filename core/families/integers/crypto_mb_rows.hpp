// Modular exponentiation on the CPU by crypto_mb, for odd moduli of 513 to 4096 bits.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// Adds nothing where the library cannot run.
void add_crypto_mb_modexp_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
