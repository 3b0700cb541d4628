// Making a key (FIPS 204, algorithm 6), and preparing one for many signatures. Constant-time.
#pragma once

#include "kernels/ml_dsa/products.hpp"
#include "kernels/ml_dsa/rounding.hpp"
#include "kernels/ml_dsa/sampling.hpp"

namespace gpucrypt::ml_dsa {

/// A prepared key is transformed polynomials. First comes A, each of whose rows ends with -t1 * 2^13, so
/// that verifying is one product with z and c. A private key goes on with its secrets, and then t0.
///
/// A row of the secrets is s1 + 2^9 * s2. A challenge times either is at most beta < 2^8, so one product
/// gives both.
struct KeyPlaces {
  static constexpr int kSecretShift = 9;

  const Parameters& set;

  GC_HD constexpr int row(int i) const { return i * (set.columns + 1); }
  GC_HD constexpr int secrets(int i) const { return row(set.rows) + i; }
  GC_HD constexpr int t0(int i) const { return secrets(set.rows) + i; }
  GC_HD constexpr int count(bool is_private) const { return is_private ? t0(set.rows) : row(set.rows); }
};

/// Draws entry `index` of the rows * columns that A has.
GC_HD void prepare_entry(const Parameters& set, const Byte* public_key, int index, Polynomial* key) {
  const int row = index / set.columns;
  const int column = index % set.columns;
  draw_entry_vartime(public_key, row, column, key[KeyPlaces{set}.row(row) + column]);
}

template <class Team>
GC_HD typename Team::Share unpack_secret(const Team& team, const Parameters& set, const Byte* packed) {
  return unpack_signed(team, packed, set.secret_bits(), set.secret_bound);
}

/// All but A. `expanded_key` is null for a public key.
template <class Team>
GC_HD void prepare_vectors(const Team& team, const Parameters& set, const Byte* public_key,
                           const Byte* expanded_key, Polynomial* key) {
  const KeyPlaces places{set};
  GC_ROLLED
  for (int row = 0; row < set.rows; ++row) {
    const auto t1 = team.unpack(public_key + set.t1_at(row), kHighKeyBits,
                                [](Coefficient field) { return -(field << kLowKeyBits); });
    team.store(transformed(team, t1), key[places.row(row) + set.columns]);
    if (expanded_key == nullptr) continue;

    const auto s1 = unpack_secret(team, set, expanded_key + set.s1_at(row));  // of no use beyond its columns
    const auto s2 = unpack_secret(team, set, expanded_key + set.s2_at(row));
    const auto both = share_of(team, [&](int j) { return s1[j] + s2[j] * (1 << KeyPlaces::kSecretShift); });
    team.store(transformed(team, both), key[places.secrets(row)]);
    const auto t0 = unpack_signed(team, expanded_key + set.t0_at(row), kLowKeyBits, 1 << (kLowKeyBits - 1));
    team.store(transformed(team, t0), key[places.t0(row)]);
  }
}

// Both keys are derived in three steps, with A drawn after the first. From an expanded key they compute t and
// tr anew, which shows whether its parts agree.

/// Writes rho into both keys, and K, s1 and s2 into the expanded one. `given` is a seed or an expanded key.
/// Public: rho, which starts the public key.
GC_HD void start_keys(const Parameters& set, ByteView given, Byte* keys) {
  if (given.size() == kSeedBytes) {
    const auto sponge = numbered<sha3::Shake256, kSeedBytes>(given.data(), set.columns << 8 | set.rows);
    Byte* const secret_seed = keys + Parameters::kKeyHashAt;  // until tr takes its place
    put_output(sponge, keys, kSeedBytes);
    put_output<kSeedBytes / kLaneBytes>(sponge, secret_seed, kHashBytes);
    GC_UNROLL
    for (int i = 0; i < kSeedBytes / kLaneBytes; ++i)
      set_word(keys + Parameters::kSigningSeedAt, i, sponge[(kSeedBytes + kHashBytes) / kLaneBytes + i]);
    GC_ROLLED
    for (int i = 0; i < set.columns + set.rows; ++i) draw_secret(set, secret_seed, i, keys + set.s1_at(i));
  } else {
    copy_to(given.first(set.t0_at(0)), keys);
  }
  for (int i = 0; i < kSeedBytes / kLimbBytes; ++i)
    set_word(keys + set.expanded_key_bytes(), i, declassify(word_at<Limb>(keys, i)));
}

/// Writes t = A s1 + s2 into the two keys. Returns whether s1 or s2 is out of range.
template <class Team>
GC_HD Mask derive_t(const Team& team, const Parameters& set, const Polynomial* key, Byte* keys) {
  Coefficient margins = 0;
  const auto secret_at = [&](int place) {
    const auto secret = unpack_secret(team, set, keys + place);
    GC_UNROLL
    for (int j = 0; j < Team::kShare; ++j) margins |= margin(secret[j], set.secret_bound + 1);
    return secret;
  };
  GC_ROLLED
  for (int column = 0; column < set.columns; ++column)
    team.store(transformed(team, secret_at(set.s1_at(column))), team.space.vector[column]);
  GC_ROLLED
  for (int row = 0; row < set.rows; ++row) {
    const auto product = row_product(team, key + KeyPlaces{set}.row(row), set.columns);
    const auto s2 = secret_at(set.s2_at(row));
    const auto t = [&](int j) {
      return split_at(kLowKeyBits, canonical(product[j] + canonical(s2[j]) - kModulus));
    };
    team.pack(share_of(team, [&](int j) { return t(j).high; }), kHighKeyBits,
              keys + set.expanded_key_bytes() + set.t1_at(row));
    team.pack(share_of(team, [&](int j) { return (1 << (kLowKeyBits - 1)) - t(j).low; }), kLowKeyBits,
              keys + set.t0_at(row));
  }
  return team.any_negative(margins);
}

/// Writes tr. Returns whether an expanded key that was `given` differs from the one that has been derived.
GC_HD Mask finish_keys(const Parameters& set, ByteView given, Byte* keys) {
  put_output(hash_of(keys + set.expanded_key_bytes(), set.public_key_bytes()), keys + Parameters::kKeyHashAt,
             kHashBytes);
  return ~Mask::zero(given.size() == kSeedBytes ? 0 : differences(given, keys));
}

}  // namespace gpucrypt::ml_dsa
