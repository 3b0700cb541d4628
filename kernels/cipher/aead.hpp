// What AES-GCM and ChaCha20-Poly1305 share. Each adds a stream to the message, and hashes blocks of 16 bytes:
// the associated data, the ciphertext, and their lengths. Lengths are public.
//
// A cipher is made from an AeadKey, and has:
//
//   Uint<4 * kStreamBlocks> stream(Limb index) const;
//   void absorb(const AeadBlock&);
//   AeadBlock tag(Limb aad_bytes, Limb message_bytes);
#pragma once

#include "kernels/bignum/memory.hpp"
#include "kernels/target/bytes.hpp"

namespace gpucrypt {

// Limbs are as they lie in memory.

using AeadBlock = Uint<4>;
inline constexpr std::size_t kAeadBlockBytes = sizeof(AeadBlock);
inline constexpr std::size_t kAeadNonceBytes = 12;
inline constexpr std::size_t kAeadTagBytes = 16;

struct AeadKey {
  Uint<8> key;
  Uint<3> nonce;
  int key_bytes;
};

enum class AeadDirection { seal, open };

GC_HD AeadBlock operator^(const AeadBlock& a, const AeadBlock& b) {
  return {{a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]}};
}

/// With zeros from byte `size` on.
GC_HD AeadBlock cut_block(AeadBlock block, int size) {
  GC_UNROLL
  for (int i = 0; i < 4; ++i, size -= kLimbBytes) {
    if (size < kLimbBytes) block[i] &= size > 0 ? (Limb{1} << 8 * size) - 1 : 0;
  }
  return block;
}

/// Returns the tag. Each string starts on a block and has zeros to the end of its last, as the result will.
template <class Cipher>
GC_HD AeadBlock run_aead(const AeadKey& key, AeadDirection direction, ByteView aad, ByteView message,
                         Byte* result) {
  GC_VERIFY(aad.size() < (1 << 29) && message.size() < (1 << 29));
  Cipher cipher(key);
  GC_ROLLED
  for (std::size_t start = 0; start < aad.size(); start += kAeadBlockBytes)
    cipher.absorb(load<4>(as_quads(aad.data() + start)));

  const int size = static_cast<int>(message.size());
  Uint<4 * Cipher::kStreamBlocks> stream{};
  GC_ROLLED
  for (int i = 0, start = 0; start < size; ++i, start += kAeadBlockBytes) {
    if (i % Cipher::kStreamBlocks == 0) stream = cipher.stream(i / Cipher::kStreamBlocks);
    const AeadBlock given = load<4>(as_quads(message.data() + start));
    const AeadBlock changed = cut_block(given ^ slice<4>(stream), size - start);
    store(as_quads(result + start), changed);
    cipher.absorb(direction == AeadDirection::seal ? changed : given);
    stream = slice<4 * Cipher::kStreamBlocks>(stream, 4);
  }
  return cipher.tag(static_cast<Limb>(aad.size()), size);
}

}  // namespace gpucrypt
