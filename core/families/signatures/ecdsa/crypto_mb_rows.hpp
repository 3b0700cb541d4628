// ECDSA signatures on the CPU by crypto_mb, on P-256, P-384 and P-521. The library is known to miss that an
// addition is a doubling, and to subtract wrongly modulo 2^255 - 19. So it gives no verdicts, and signs only
// where it can do the multiplication of the check as well, which leaves out Ed25519.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// Adds nothing where the library cannot run.
void add_crypto_mb_ecdsa_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
