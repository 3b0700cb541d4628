// ChaCha20-Poly1305 (RFC 8439), as a cipher for aead.hpp. Constant-time.
#pragma once

#include "kernels/cipher/aead.hpp"
#include "kernels/hash/chacha.hpp"

namespace gpucrypt {

/// Takes only whole blocks. Its prime is p = 2^130 - 5.
class Poly1305 {
 public:
  GC_HD explicit Poly1305(const Uint<8>& key)
      : r_{{key[0] & 0x0FFFFFFF, key[1] & 0x0FFFFFFC, key[2] & 0x0FFFFFFC, key[3] & 0x0FFFFFFC}},
        s_(slice<4>(key, 4)) {}

  /// The sum is below 2^130 + 2^128 before and after: with the block it is below 2^131, and r is below
  /// 2^124, so their product has less than 2^125 above bit 130, which counts five times.
  GC_HD void absorb(const AeadBlock& block) {
    GC_NO_CARRY(add_in_place(sum_, concatenate(block, Uint<1>{{1}})));
    Uint<9> product{};
    GC_UNROLL
    for (int i = 0; i < 4; ++i) {
      DoubleLimb carry = 0;
      GC_UNROLL
      for (int j = 0; j < 5; ++j, carry >>= kLimbBits) {
        carry += wide_product(r_[i], sum_[j]) + product[i + j];
        product[i + j] = static_cast<Limb>(carry);
      }
      product[i + 5] = static_cast<Limb>(carry);
    }
    DoubleLimb carry = 0;
    GC_UNROLL
    for (int i = 0; i < 4; ++i, carry >>= kLimbBits) {
      carry += wide_product(5, funnel_right(product[4 + i], product[5 + i], 2)) + product[i];
      sum_[i] = static_cast<Limb>(carry);
    }
    sum_[4] = static_cast<Limb>(carry) + (product[4] & 3);
  }

  /// The sum is below 2 p. It reaches p if adding 5 reaches 2^130, a bit that the tag drops.
  GC_HD AeadBlock tag() const {
    Uint<5> reduced = sum_;
    GC_NO_CARRY(add_in_place(reduced, Uint<5>{{5}}));
    AeadBlock tag = slice<4>(select(Mask::from_bit(reduced[4] >> 2), reduced, sum_));
    add_in_place(tag, s_);
    return tag;
  }

 private:
  Uint<4> r_;
  Uint<4> s_;
  Uint<5> sum_{};
};

class ChaCha20Poly1305 {
 public:
  static constexpr int kStreamBlocks = 4;

  /// `key` must outlast it.
  GC_HD explicit ChaCha20Poly1305(const AeadKey& key) : key_(key), hash_(slice<8>(block(0))) {}

  GC_HD Uint<16> stream(Limb index) const { return block(index + 1); }
  GC_HD void absorb(const AeadBlock& block) { hash_.absorb(block); }

  GC_HD AeadBlock tag(Limb aad_bytes, Limb message_bytes) {
    absorb({{aad_bytes, 0, message_bytes, 0}});
    return hash_.tag();
  }

 private:
  GC_HD Uint<16> block(Limb counter) const { return chacha20_block(key_.key.limbs, counter, key_.nonce); }

  const AeadKey& key_;
  Poly1305 hash_;
};

}  // namespace gpucrypt
