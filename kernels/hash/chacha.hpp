// The block function of ChaCha20 (RFC 8439, section 2.3). Constant-time.
#pragma once

#include "kernels/bignum/uint.hpp"

namespace gpucrypt {

GC_HD Uint<16> chacha20_block(const Limb (&key)[8], Limb counter, const Uint<3>& nonce) {
  const Uint<16> start{{0x61707865, 0x3320646E, 0x79622D32, 0x6B206574, key[0], key[1], key[2], key[3],
                        key[4], key[5], key[6], key[7], counter, nonce[0], nonce[1], nonce[2]}};
  Uint<16> x = start;
  const auto mix = [&x](int sum, int addend, int mixed, int rotation) {
    x[sum] += x[addend];
    x[mixed] ^= x[sum];
    x[mixed] = funnel_left(x[mixed], x[mixed], rotation);
  };
  GC_ROLLED
  for (int round = 0; round < 20; round += 2) {
    GC_UNROLL
    for (int i = 0; i < 8; ++i) {
      const int slant = i / 4;  // four columns, and then four diagonals
      const int a = i % 4;
      const int b = 4 + (a + slant) % 4;
      const int c = 8 + (a + 2 * slant) % 4;
      const int d = 12 + (a + 3 * slant) % 4;
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  GC_UNROLL
  for (int i = 0; i < 16; ++i) x[i] += start[i];
  return x;
}

/// For stretching a launch's entropy: `stream` is the first word of the nonce, whose other words are zero.
GC_HD Uint<16> chacha20_block(const Limb (&key)[8], Limb counter, Limb stream) {
  return chacha20_block(key, counter, Uint<3>{{stream}});
}

}  // namespace gpucrypt
