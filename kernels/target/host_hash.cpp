#include "kernels/target/host_hash.hpp"

// OpenSSL 3 deprecates its plain hash states, but only they hash without an allocation for each message.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <algorithm>
#include <array>

namespace gpucrypt::host_hash {

// A state that holds no part of a block passes whole ones straight to the compression.

void absorb_sha1(Limb* state, ByteView blocks) {
  SHA_CTX context;
  context.Nl = context.Nh = context.num = 0;
  const std::array words = {&context.h0, &context.h1, &context.h2, &context.h3, &context.h4};
  for (std::size_t i = 0; i < words.size(); ++i) *words[i] = state[i];
  SHA1_Update(&context, blocks.data(), blocks.size());
  for (std::size_t i = 0; i < words.size(); ++i) state[i] = *words[i];
  wipe(context);
}

void absorb_sha256(Limb* state, ByteView blocks) {
  SHA256_CTX context;
  context.Nl = context.Nh = context.num = 0;
  std::copy_n(state, 8, context.h);
  SHA256_Update(&context, blocks.data(), blocks.size());
  std::copy_n(context.h, 8, state);
  wipe(context.h);
}

void absorb_sha512(Limb* state, ByteView blocks) {
  SHA512_CTX context;
  context.Nl = context.Nh = context.num = 0;
  for (int i = 0; i < 8; ++i) context.h[i] = DoubleLimb{state[2 * i]} << kLimbBits | state[2 * i + 1];
  SHA512_Update(&context, blocks.data(), blocks.size());
  for (int i = 0; i < 16; ++i) state[i] = static_cast<Limb>(context.h[i / 2] >> (i % 2 == 0 ? kLimbBits : 0));
  wipe(context.h);
}

}  // namespace gpucrypt::host_hash
