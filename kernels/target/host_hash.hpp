// The host compresses SHA-1 and SHA-2 with OpenSSL, which has the processor's own instructions for them.
#pragma once

#include "kernels/target/bytes.hpp"

namespace gpucrypt::host_hash {

// A state is laid out as in kernels/hash/compress.hpp, and `blocks` are whole ones.

void absorb_sha1(Limb* state, ByteView blocks);
void absorb_sha256(Limb* state, ByteView blocks);
void absorb_sha512(Limb* state, ByteView blocks);

}  // namespace gpucrypt::host_hash
