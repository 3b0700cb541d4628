// Ed25519 on the CPU by libsodium, with OpenSSL's verdicts.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_sodium_ed25519_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
