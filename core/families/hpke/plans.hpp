// The registry's rows for HPKE's key schedule and ciphers.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt::hpke {

void add_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt::hpke
