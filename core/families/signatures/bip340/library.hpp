// BIP-340 on the CPU, by libsecp256k1.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_libsecp256k1_bip340_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
