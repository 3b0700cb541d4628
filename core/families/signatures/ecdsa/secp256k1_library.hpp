// ECDSA and its recovery on the CPU, by libsecp256k1.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_libsecp256k1_ecdsa_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
