// Multiples of points on the CPU by crypto_mb, on P-256, P-384, P-521 and X25519.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

// These add nothing where the library cannot run.

void add_crypto_mb_curve_rows(std::vector<Kernel>& rows);
/// For the generator, and for x alone.
void add_crypto_mb_shortcut_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
