// Paillier's scheme on the CPU. crypto_mb or OpenSSL takes the powers, and GMP's side-channel silent
// functions the rest.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/paillier/problems.hpp"

namespace gpucrypt {

void add_paillier_library_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
