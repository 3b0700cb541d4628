// The compression functions of SHA-1 and SHA-2 (FIPS 180-4). Constant-time.
//
// States and blocks are big-endian 32-bit words in memory; a 64-bit word is two of them, the high one first.
#pragma once

#include "kernels/target/carry.hpp"

namespace gpucrypt::sha {

/// The first 64 fractional bits of the cube root of prime number `i`, counting from 0.
GC_HD DoubleLimb cube_root_bits(int i) {
  static constexpr DoubleLimb kBits[80] = {
      0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
      0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
      0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
      0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
      0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
      0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
      0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
      0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
      0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
      0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
      0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
      0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
      0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
      0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
      0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
      0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};
  return kBits[i];
}

/// The same for square roots.
GC_HD DoubleLimb square_root_bits(int i) {
  static constexpr DoubleLimb kBits[16] = {
      0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
      0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
      0xcbbb9d5dc1059ed8, 0x629a292a367cd507, 0x9159015a3070dd17, 0x152fecd8f70e5939,
      0x67332667ffc00b31, 0x8eb44a8768581511, 0xdb0c2e0d64f98fa7, 0x47b5481dbefa4fa4};
  return kBits[i];
}

GC_HD Limb rotate_right(Limb x, int count) { return funnel_right(x, x, count); }

GC_HD DoubleLimb join(Limb high, Limb low) { return DoubleLimb{high} << kLimbBits | low; }

GC_HD DoubleLimb rotate_right(DoubleLimb x, int count) {
  const auto low = static_cast<Limb>(count < kLimbBits ? x : x >> kLimbBits);
  const auto high = static_cast<Limb>(count < kLimbBits ? x >> kLimbBits : x);
  return join(funnel_right(high, low, count % kLimbBits), funnel_right(low, high, count % kLimbBits));
}

template <class Word>
GC_HD Word choose(Word x, Word y, Word z) {
  return (x & y) ^ (~x & z);
}

template <class Word>
GC_HD Word majority(Word x, Word y, Word z) {
  return (x & y) ^ (x & z) ^ (y & z);
}

/// The standard's capital sigma.
template <class Word>
GC_HD Word mix_state(Word x, int a, int b, int c) {
  return rotate_right(x, a) ^ rotate_right(x, b) ^ rotate_right(x, c);
}

/// The standard's small sigma.
template <class Word>
GC_HD Word mix_schedule(Word x, int a, int b, int shift) {
  return rotate_right(x, a) ^ rotate_right(x, b) ^ (x >> shift);
}

struct Narrow {
  using Word = Limb;
  static constexpr int kRounds = 64;

  GC_HD static Word get(const Limb* words, int i) { return words[i]; }
  GC_HD static void set(Limb* words, int i, Word value) { words[i] = value; }
  GC_HD static Word constant(int round) { return static_cast<Limb>(cube_root_bits(round) >> kLimbBits); }
  GC_HD static Word sum0(Word x) { return mix_state(x, 2, 13, 22); }
  GC_HD static Word sum1(Word x) { return mix_state(x, 6, 11, 25); }
  GC_HD static Word sigma0(Word x) { return mix_schedule(x, 7, 18, 3); }
  GC_HD static Word sigma1(Word x) { return mix_schedule(x, 17, 19, 10); }
};

struct Wide {
  using Word = DoubleLimb;
  static constexpr int kRounds = 80;

  GC_HD static Word get(const Limb* words, int i) { return join(words[2 * i], words[2 * i + 1]); }
  GC_HD static void set(Limb* words, int i, Word value) {
    words[2 * i] = static_cast<Limb>(value >> kLimbBits);
    words[2 * i + 1] = static_cast<Limb>(value);
  }
  GC_HD static Word constant(int round) { return cube_root_bits(round); }
  GC_HD static Word sum0(Word x) { return mix_state(x, 28, 34, 39); }
  GC_HD static Word sum1(Word x) { return mix_state(x, 14, 18, 41); }
  GC_HD static Word sigma0(Word x) { return mix_schedule(x, 1, 8, 7); }
  GC_HD static Word sigma1(Word x) { return mix_schedule(x, 19, 61, 6); }
};

/// `Width` is Narrow for SHA-224 and SHA-256, and Wide for SHA-384 and SHA-512. Sixteen rounds bring every
/// variable back to its register, so only they are unrolled.
template <class Width>
GC_HD_NOINLINE void compress_sha2(Limb* state, const Limb* block) {
  using Word = typename Width::Word;
  Word v[8];
  Word w[16];
  GC_UNROLL
  for (int i = 0; i < 8; ++i) v[i] = Width::get(state, i);
  GC_UNROLL
  for (int i = 0; i < 16; ++i) w[i] = Width::get(block, i);

  GC_ROLLED
  for (int first = 0; first < Width::kRounds; first += 16) {
    if (first > 0) {
      GC_UNROLL
      for (int i = 0; i < 16; ++i) {
        w[i] += Width::sigma0(w[(i + 1) % 16]) + w[(i + 9) % 16] + Width::sigma1(w[(i + 14) % 16]);
      }
    }
    GC_UNROLL
    for (int i = 0; i < 16; ++i) {
      const Word t1 = v[7] + Width::sum1(v[4]) + choose(v[4], v[5], v[6]) + Width::constant(first + i) + w[i];
      const Word t2 = Width::sum0(v[0]) + majority(v[0], v[1], v[2]);
      GC_UNROLL
      for (int j = 7; j > 0; --j) v[j] = v[j - 1];
      v[4] += t1;
      v[0] = t1 + t2;
    }
  }
  GC_UNROLL
  for (int i = 0; i < 8; ++i) Width::set(state, i, Width::get(state, i) + v[i]);
}

GC_HD Limb sha1_round_term(int round, Limb b, Limb c, Limb d) {
  if (round < 20) return choose(b, c, d) + 0x5A827999;
  if (round < 40) return (b ^ c ^ d) + 0x6ED9EBA1;
  if (round < 60) return majority(b, c, d) + 0x8F1BBCDC;
  return (b ^ c ^ d) + 0xCA62C1D6;
}

GC_HD_NOINLINE void compress_sha1(Limb* state, const Limb* block) {
  Limb v[5];
  Limb w[16];
  GC_UNROLL
  for (int i = 0; i < 5; ++i) v[i] = state[i];
  GC_UNROLL
  for (int i = 0; i < 80; ++i) {
    Limb& word = w[i % 16];
    word = i < 16 ? block[i] : rotate_right(word ^ w[(i + 2) % 16] ^ w[(i + 8) % 16] ^ w[(i + 13) % 16], 31);
    const Limb next = rotate_right(v[0], 27) + sha1_round_term(i, v[1], v[2], v[3]) + v[4] + word;
    v[1] = rotate_right(v[1], 2);
    GC_UNROLL
    for (int j = 4; j > 0; --j) v[j] = v[j - 1];
    v[0] = next;
  }
  GC_UNROLL
  for (int i = 0; i < 5; ++i) state[i] += v[i];
}

}  // namespace gpucrypt::sha
