// The three sets of parameters of ML-DSA (FIPS 204, tables 1 and 2). They are run-time values, so that one
// build of each stage serves all.
#pragma once

#include "kernels/target/target.hpp"

namespace gpucrypt::ml_dsa {

inline constexpr int kDegree = 256;
inline constexpr int kModulus = 8380417;  ///< q = 2^23 - 2^13 + 1

inline constexpr int kSeedBytes = 32;  ///< Of a private seed, rho, K and a signature's randomness.
inline constexpr int kHashBytes = 64;  ///< Of tr, mu and the longer seeds.
inline constexpr int kMostContextBytes = 255;

/// t = t1 * 2^13 + t0.
inline constexpr int kLowKeyBits = 13;
inline constexpr int kHighKeyBits = 10;

// The most that any set has.
inline constexpr int kMostRows = 8;
inline constexpr int kMostColumns = 7;
inline constexpr int kMostMaskBits = 20;
inline constexpr int kMostCommitmentBytes = 1024;

/// Of a polynomial whose coefficients have `bits` each.
GC_HD constexpr int packed_bytes(int bits) { return kDegree / 8 * bits; }

struct Parameters {
  int rows;              ///< k
  int columns;           ///< l
  int secret_bound;      ///< eta
  int challenge_weight;  ///< tau
  int challenge_bytes;   ///< lambda / 4
  int mask_bits;         ///< 1 + log2(gamma_1)
  int steps;             ///< How many values the high part of a coefficient has: (q - 1) / (2 gamma_2).
  int most_hints;        ///< omega

  // These follow from those.

  int half_step;        ///< gamma_2
  int step_reciprocal;  ///< 2^48 / (2 gamma_2), rounded up.
  int response_bound;   ///< gamma_1 - beta
  int low_bound;        ///< gamma_2 - beta
  int carry_bound;      ///< gamma_2, for c t0.
  int hint_bound;       ///< gamma_2: a low part beyond it needs a hint.

  /// The 44, 65 or 87 of its name.
  GC_HD constexpr int number() const { return 10 * rows + columns; }
  GC_HD constexpr int mask_bound() const { return 1 << (mask_bits - 1); }
  GC_HD constexpr int secret_bits() const { return secret_bound == 2 ? 3 : 4; }
  GC_HD constexpr int step_bits() const { return steps == 16 ? 4 : 6; }
  GC_HD constexpr int mask_bytes() const { return columns * packed_bytes(mask_bits); }
  GC_HD constexpr int commitment_bytes() const { return rows * packed_bytes(step_bits()); }

  // A public key is rho and t1.

  GC_HD constexpr int t1_at(int row) const { return kSeedBytes + row * packed_bytes(kHighKeyBits); }
  GC_HD constexpr int public_key_bytes() const { return t1_at(rows); }

  // An expanded key is rho, K, tr, s1, s2 and t0.

  static constexpr int kSigningSeedAt = kSeedBytes;
  static constexpr int kKeyHashAt = 2 * kSeedBytes;
  GC_HD constexpr int s1_at(int column) const {
    return kKeyHashAt + kHashBytes + column * packed_bytes(secret_bits());
  }
  GC_HD constexpr int s2_at(int row) const { return s1_at(columns + row); }
  GC_HD constexpr int t0_at(int row) const { return s2_at(rows) + row * packed_bytes(kLowKeyBits); }
  GC_HD constexpr int expanded_key_bytes() const { return t0_at(rows); }

  /// "Both keys" are the expanded key and then the public key.
  GC_HD constexpr int both_keys_bytes() const { return expanded_key_bytes() + public_key_bytes(); }

  // A signature is the challenge's seed, the response z and the hints.

  GC_HD constexpr int response_at(int column) const {
    return challenge_bytes + column * packed_bytes(mask_bits);
  }
  GC_HD constexpr int hints_at() const { return response_at(columns); }
  GC_HD constexpr int signature_bytes() const { return hints_at() + most_hints + rows; }
  GC_HD constexpr int signature_room() const { return round_up(signature_bytes(), 16); }
};

constexpr Parameters completed(Parameters set) {
  const int beta = set.challenge_weight * set.secret_bound;
  set.half_step = set.carry_bound = set.hint_bound = (kModulus - 1) / (2 * set.steps);
  set.step_reciprocal = static_cast<int>(divide_up<DoubleLimb>(1ULL << 47, set.half_step));
  set.response_bound = set.mask_bound() - beta;
  set.low_bound = set.half_step - beta;
  return set;
}

// clang-format off
inline constexpr Parameters kSets[] = {
    //         k  l  eta  tau  lambda/4  bits  steps  omega
    completed({4, 4,   2,  39,       32,   18,    44,    80}),
    completed({6, 5,   4,  49,       48,   20,    16,    55}),
    completed({8, 7,   2,  60,       64,   20,    16,    75})};
// clang-format on

static_assert(kSets[1].public_key_bytes() == 1952 && kSets[1].expanded_key_bytes() == 4032 &&
              kSets[1].signature_bytes() == 3309);

}  // namespace gpucrypt::ml_dsa
