// AES-GCM (SP 800-38D) with a nonce of 12 bytes, as a cipher for aead.hpp. Constant-time.
#pragma once

#include "kernels/cipher/aead.hpp"
#include "kernels/cipher/aes.hpp"

namespace gpucrypt {

class AesGcm {
 public:
  static constexpr int kStreamBlocks = 2;

  GC_HD explicit AesGcm(const AeadKey& key) : cipher_(key.key, key.key_bytes / 16), nonce_(key.nonce) {
    const Uint<8> first = cipher_.encrypt({}, counter(1));
    hash_key_ = in_field(slice<4>(first));
    tag_mask_ = slice<4>(first, 4);
  }

  GC_HD Uint<8> stream(Limb index) const {
    return cipher_.encrypt(counter(2 * index + 2), counter(2 * index + 3));
  }

  GC_HD void absorb(const AeadBlock& block) { sum_ = product(sum_ ^ in_field(block), hash_key_); }

  GC_HD AeadBlock tag(Limb aad_bytes, Limb message_bytes) {
    absorb(in_field({{0, 8 * aad_bytes, 0, 8 * message_bytes}}));
    return in_field(sum_) ^ tag_mask_;
  }

 private:
  /// An element of GF(2^128) has its constant term in the top bit of limb 0. This is its own inverse.
  GC_HD static Uint<4> in_field(const AeadBlock& block) {
    return {{swap_bytes(block[0]), swap_bytes(block[1]), swap_bytes(block[2]), swap_bytes(block[3])}};
  }

  /// The standard's algorithm 1, with masks for its branches.
  GC_HD_NOINLINE static Uint<4> product(Uint<4> x, Uint<4> v) {
    Uint<4> z{};
    GC_ROLLED
    for (int limb = 0; limb < 4; ++limb, x = slice<4>(x, 1)) {
      GC_UNROLL
      for (int bit = kLimbBits - 1; bit >= 0; --bit) {
        z = z ^ keep_if(Mask::from_bit(x[0] >> bit), v);
        v = {{v[0] >> 1 ^ (Mask::from_bit(v[3]).bits() & 0xE1000000), funnel_right(v[1], v[0], 1),
              funnel_right(v[2], v[1], 1), funnel_right(v[3], v[2], 1)}};
      }
    }
    return z;
  }

  GC_HD aes::Block counter(Limb count) const { return concatenate(nonce_, Uint<1>{{swap_bytes(count)}}); }

  aes::Cipher cipher_;
  Uint<3> nonce_;
  Uint<4> hash_key_;
  AeadBlock tag_mask_;
  Uint<4> sum_{};
};

}  // namespace gpucrypt
