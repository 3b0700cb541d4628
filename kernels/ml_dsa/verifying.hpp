// Verifying (FIPS 204, algorithm 8), in three steps: a thread reads the signature, a team recovers the
// commitment, and a thread hashes that. They also check a new signature, so only hints choose branches.
#pragma once

#include "kernels/ml_dsa/hints.hpp"
#include "kernels/ml_dsa/keys.hpp"

namespace gpucrypt::ml_dsa {

/// What the challenge's seed is the hash of.
struct alignas(16) Transcript {
  Byte mu[kHashBytes];
  Byte commitment[kMostCommitmentBytes];  ///< w1

  GC_HD void start(const Byte* its_mu) {
    GC_UNROLL
    for (int i = 0; i < kHashBytes / 16; ++i) as_quads(mu)[i] = as_quads(its_mu)[i];
  }

  GC_HD Byte* row(const Parameters& set, int i) { return commitment + i * packed_bytes(set.step_bits()); }

  GC_HD sha3::Shake256 hash(const Parameters& set) const {
    return hash_of(reinterpret_cast<const Byte*>(this), kHashBytes + set.commitment_bytes());
  }
};

/// What the steps hand on.
struct Verification {
  Transcript transcript;
  Challenge challenge;
  Bitmap hints[kMostRows];
  Limb flaws;  ///< Zero while the signature may be valid.
};

GC_HD void read_signature(const Parameters& set, const Byte* mu, const Byte* signature, Verification& found) {
  found.transcript.start(mu);
  found.challenge = draw_challenge(set, signature);
  for (int row = 0; row < set.rows; ++row) found.hints[row] = {};
  found.flaws = read_hints_vartime(set, signature + set.hints_at(), found.hints) ? 0 : 1;
}

/// w1 = UseHint(h, A z - c t1 * 2^13).
template <class Team>
GC_HD void recover_commitment(const Team& team, const Parameters& set, const Polynomial* key,
                              const Byte* signature, Verification& found) {
  Coefficient margins = 0;
  GC_ROLLED
  for (int column = 0; column <= set.columns; ++column) {
    const auto factor = column < set.columns ? unpack_wide(team, set, signature + set.response_at(column))
                                             : expand(team, found.challenge);
    GC_UNROLL
    for (int j = 0; j < Team::kShare; ++j) margins |= margin(factor[j], set.response_bound);
    team.store(transformed(team, factor), team.space.vector[column]);
  }
  GC_ROLLED
  for (int row = 0; row < set.rows; ++row) {
    const auto hints = team.bits_of(found.hints[row]);
    const auto w = row_product(team, key + KeyPlaces{set}.row(row), set.columns + 1);
    pack_steps(team, set, share_of(team, [&](int j) { return use_hint(set, w[j], hints[j]); }),
               found.transcript.row(set, row));
  }
  const Mask is_too_long = team.any_negative(margins);
  if (team.member() == 0) found.flaws |= is_too_long.bit();
}

GC_HD Mask is_valid(const Parameters& set, const Byte* signature, const Verification& found) {
  const sha3::Shake256 hash = found.transcript.hash(set);
  Limb flaws = found.flaws;
  GC_UNROLL
  for (int i = 0; i < kHashBytes / kLimbBytes; ++i) {
    if (i * kLimbBytes < set.challenge_bytes) flaws |= hash.limb(i) ^ word_at<Limb>(signature, i);
  }
  return Mask::zero(flaws);
}

}  // namespace gpucrypt::ml_dsa
