// One try at a signature (FIPS 204, algorithm 7), in four steps: threads draw the mask y, a team commits to
// it, a thread draws the challenge c, and the team responds or gives the try up.
//
// Constant-time, but for what `respond` and `draw_challenge` name.
#pragma once

#include "kernels/ml_dsa/verifying.hpp"

namespace gpucrypt::ml_dsa {

/// More than one try in six succeeds, so this many fail in a row with a chance below 2^-256.
inline constexpr int kMostTries = 1024;

/// y, packed.
struct alignas(16) MaskVector {
  Byte bytes[kMostColumns * packed_bytes(kMostMaskBits)];

  GC_HD Byte* column(const Parameters& set, int i) { return bytes + i * packed_bytes(set.mask_bits); }
};

/// What the steps hand on.
struct Try {
  MaskVector mask;
  Transcript transcript;
  alignas(16) Byte challenge_seed[kHashBytes];
  Challenge challenge;
  /// Twice the low part of w = A y, plus 1 unless its high part is zero.
  Polynomial low[kMostRows];
};

/// The seed of a signature's masks.
struct alignas(16) MaskSeed {
  Byte bytes[kHashBytes];

  GC_HD void derive(const Byte* signing_seed, const Byte* randomness, const Byte* mu) {
    constexpr int kSeedLanes = kSeedBytes / kLaneBytes;
    const sha3::Shake256 sponge(2 * kSeedBytes + kHashBytes, [=](int i) {
      if (i < kSeedLanes) return word_at<Lane>(signing_seed, i);
      return i < 2 * kSeedLanes ? word_at<Lane>(randomness, i - kSeedLanes)
                                : word_at<Lane>(mu, i - 2 * kSeedLanes);
    });
    put_output(sponge, bytes, kHashBytes);
  }

  /// One column of the mask of the try with this `number`.
  GC_HD void draw(const Parameters& set, int number, int column, MaskVector& mask) const {
    Quad* const quads = as_quads(mask.column(set, column));
    draw_mask(set, bytes, number * set.columns + column, [=](int i, const Quad& quad) { quads[i] = quad; });
  }

  /// Whether that is the whole of `mask`. A wrong mask gives a valid signature, which may give away the key.
  GC_HD Mask gives(const Parameters& set, int number, MaskVector& mask) const {
    Limb changes = 0;
    GC_ROLLED
    for (int column = 0; column < set.columns; ++column) {
      const Quad* const quads = as_quads(mask.column(set, column));
      draw_mask(set, bytes, number * set.columns + column, [&](int i, const Quad& again) {
        const Quad used = quads[i];
        GC_UNROLL
        for (int j = 0; j < 4; ++j) changes |= used.limbs[j] ^ again.limbs[j];
      });
    }
    return Mask::zero(changes);
  }
};

template <class Team>
GC_HD typename Team::Share unpack_mask(const Team& team, const Parameters& set, Try& attempt, int column) {
  return unpack_wide(team, set, attempt.mask.column(set, column));
}

template <class Team>
GC_HD void commit(const Team& team, const Parameters& set, const Polynomial* key, Try& attempt) {
  GC_ROLLED
  for (int column = 0; column < set.columns; ++column)
    team.store(transformed(team, unpack_mask(team, set, attempt, column)), team.space.vector[column]);
  GC_ROLLED
  for (int row = 0; row < set.rows; ++row) {
    auto high = row_product(team, key + KeyPlaces{set}.row(row), set.columns);
    typename Team::Share low;
    GC_UNROLL
    for (int j = 0; j < Team::kShare; ++j) {
      const Parts w = decompose(set, high[j]);
      high[j] = w.high;
      low[j] = 2 * w.low - (-w.high >> 31);
    }
    team.store(low, attempt.low[row]);
    pack_steps(team, set, high, attempt.transcript.row(set, row));
  }
}

GC_HD void challenge(const Parameters& set, const Byte* mu, Try& attempt) {
  attempt.transcript.start(mu);
  put_output(attempt.transcript.hash(set), attempt.challenge_seed, set.challenge_bytes);
  attempt.challenge = draw_challenge(set, attempt.challenge_seed);
}

/// Writes the signature, or returns false.
///
/// The standard decomposes w - c s2 and w - c s2 + c t0. This works on the low part of w alone, which is the
/// same: c s2 is at most beta, so a difference below gamma_2 - beta has kept the high part, and any other
/// fails both ways.
///
/// Public: that a try is given up, and whether for z or r0 or else for c t0 or the hints; but not for which
/// of the two, nor where. The scheme's proof of security lets the number of tries be seen, and the later pair
/// is a function of a signature that would be safe to publish, and of t0, which need not be secret.
template <class Team>
GC_HD bool respond(const Team& team, const Parameters& set, const Polynomial* key, Try& attempt,
                   Byte* signature) {
  const KeyPlaces places{set};
  const auto c = transformed(team, expand(team, attempt.challenge));
  const auto with_s1 = [](Coefficient both) { return split_at(KeyPlaces::kSecretShift, both).low; };
  const auto with_s2 = [](Coefficient both) { return split_at(KeyPlaces::kSecretShift, both).high; };

  Coefficient margins = 0;
  GC_ROLLED
  for (int row = 0; row < set.rows; ++row) {
    const bool has_z = row < set.columns;
    const auto y = unpack_mask(team, set, attempt, has_z ? row : 0);
    const auto& low = team.load(attempt.low[row]);
    const auto both = small_product(team, c, key[places.secrets(row)]);
    team.store(both, team.space.vector[row]);
    Coefficient of_z = 0;
    GC_UNROLL
    for (int j = 0; j < Team::kShare; ++j) {
      of_z |= margin(y[j] + with_s1(both[j]), set.response_bound);
      margins |= margin((low[j] >> 1) - with_s2(both[j]), set.low_bound);
    }
    if (has_z) margins |= of_z;
  }
  if (declassify(team.any_negative(margins))) return false;

  Limb hints = 0;
  GC_ROLLED
  for (int row = 0; row < set.rows; ++row) {
    const auto& low = team.load(attempt.low[row]);
    const auto with_t0 = small_product(team, c, key[places.t0(row)]);
    const auto& both = team.load(team.space.vector[row]);
    const auto bits = share_of(team, [&](int j) {
      return make_hint(set, (low[j] >> 1) - with_s2(both[j]) + with_t0[j], low[j] & 1);
    });
    GC_UNROLL
    for (int j = 0; j < Team::kShare; ++j) {
      margins |= margin(with_t0[j], set.carry_bound);
      hints += bits[j];
    }
    team.set_bits(bits, team.space.hints[row]);
  }
  if (declassify(team.any_negative(margins) | Mask::less(set.most_hints, team.sum(hints)))) return false;

  GC_ROLLED
  for (int column = 0; column < set.columns; ++column) {
    const auto y = unpack_mask(team, set, attempt, column);
    const auto& both = team.load(team.space.vector[column]);
    team.pack(share_of(team, [&](int j) { return set.mask_bound() - y[j] - with_s1(both[j]); }),
              set.mask_bits, signature + set.response_at(column));
  }
  for (int i = team.member(); i < set.challenge_bytes / kLimbBytes; i += Team::kMembers)
    set_word(signature, i, word_at<Limb>(attempt.challenge_seed, i));
  if (team.member() == 0) publish_hints(set, team.space.hints, signature + set.hints_at());
  return true;
}

}  // namespace gpucrypt::ml_dsa
