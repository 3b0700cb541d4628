// The registry's rows for HPKE's key schedule and ciphers.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

void add_hpke_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
