// HPKE's key schedule, with each cipher.
#include "kernels/cipher/aes_gcm.hpp"
#include "kernels/cipher/chacha20_poly1305.hpp"
#include "kernels/hpke/stages.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

GC_ENTRY(hpke::Crypt<AesGcm>);
GC_ENTRY(hpke::Crypt<ChaCha20Poly1305>);

}  // namespace gpucrypt
