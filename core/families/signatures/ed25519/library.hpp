// Ed25519 on the CPU, by OpenSSL.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_openssl_ed25519_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
