// RSA on the CPU by crypto_mb, for the usual keys: two primes of equal length, and e = 65537.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// Adds nothing where the library cannot run.
void add_crypto_mb_rsa_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
