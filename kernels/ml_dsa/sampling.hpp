// What ML-DSA hashes, and the polynomials that it draws from seeds (FIPS 204, section 7.3). A thread does
// each of these by itself. All bytes are aligned to 16.
#pragma once

#include "kernels/hash/sha3.hpp"
#include "kernels/ml_dsa/polynomial.hpp"
#include "kernels/target/declassify.hpp"

namespace gpucrypt::ml_dsa {

using sha3::kLaneBytes;
using sha3::Lane;

/// H of `size` bytes, which are whole lanes.
GC_HD sha3::Shake256 hash_of(const Byte* bytes, int size) {
  return {size, [=](int i) { return word_at<Lane>(bytes, i); }};
}

/// The sponge of a seed that is followed by a number of two bytes.
template <class Sponge, int SeedBytes>
GC_HD Sponge numbered(const Byte* seed, Limb number) {
  return {SeedBytes + 2,
          [=](int i) { return i < SeedBytes / kLaneBytes ? word_at<Lane>(seed, i) : Lane{number}; }};
}

/// Writes `size` bytes of output, at most 64, from lane `First` on.
template <int First = 0>
GC_HD void put_output(const sha3::Shake256& sponge, Byte* to, int size) {
  GC_UNROLL
  for (int i = 0; i < kHashBytes / kLaneBytes; ++i) {
    if (i * kLaneBytes < size) set_word(to, i, sponge[First + i]);
  }
}

/// Gives `take` the output from byte `first` on, for as long as that returns true.
template <class Take>
GC_HD void take_bytes(sha3::Shake256& sponge, int first, Take take) {
  Lane block[sha3::Shake256::kRateLanes];  // Unlike registers, it can be indexed.
  for (;; sponge.next_block(), first = 0) {
    GC_UNROLL
    for (int i = 0; i < sha3::Shake256::kRateLanes; ++i) block[i] = sponge[i];
    GC_ROLLED
    for (int i = first; i < sha3::Shake256::kRateBytes; ++i) {
      if (!take(Limb{reinterpret_cast<const Byte*>(block)[i]})) return;
    }
  }
}

/// RejNTTPoly: an entry of the matrix A, already transformed. Its seed rho is part of the public key.
GC_HD void draw_entry_vartime(const Byte* seed, int row, int column, Polynomial& entry) {
  auto sponge = numbered<sha3::Shake128, kSeedBytes>(seed, row << 8 | column);
  Coefficients<4> last{};  // A GPU stores whole quads much faster.
  for (int count = 0;; sponge.next_block()) {
    GC_UNROLL
    for (int at = 0; at < sha3::Shake128::kRateBytes; at += 3) {
      const Limb above = at % kLimbBytes > 1 ? sponge.limb(at / kLimbBytes + 1) : 0;
      const Coefficient draw =
          funnel_right(sponge.limb(at / kLimbBytes), above, at % kLimbBytes * 8) & 0x7FFFFF;
      if (draw >= kModulus) continue;
      last = {{last[1], last[2], last[3], draw}};
      if (++count % 4 == 0 && count <= kDegree) *reinterpret_cast<Coefficients<4>*>(&entry[count - 4]) = last;
    }
    if (count >= kDegree) return;
  }
}

/// RejBoundedPoly, packed as in an expanded key. Public: which draws are discarded, since those that are
/// kept do not depend on them.
GC_HD void draw_secret(const Parameters& set, const Byte* seed, int number, Byte* packed) {
  auto sponge = numbered<sha3::Shake256, kHashBytes>(seed, number);
  const Limb values = 2 * set.secret_bound + 1;
  const Limb discarded_from = 16 / values * values;
  DoubleLimb window = 0;
  int held = 0;
  int written = 0;
  take_bytes(sponge, 0, [&](Limb draws) {
    for (int shift = 0; shift < 8; shift += 4) {
      const Limb draw = draws >> shift & 15;
      if (!declassify(Mask::less(draw, discarded_from))) continue;
      const Limb fives = values == 5 ? draw * 13 >> 6 : 0;  // draw / 5, for one below 15
      window |= DoubleLimb{draw - 5 * fives} << held;
      held += set.secret_bits();
    }
    if (held < kLimbBits) return true;
    set_word(packed, written++, static_cast<Limb>(window));
    window >>= kLimbBits;
    held -= kLimbBits;
    return written < packed_bytes(set.secret_bits()) / kLimbBytes;
  });
}

/// One polynomial of ExpandMask, which is the hash's output as it is. `take(i, quad)` gets it, packed.
template <class Take>
GC_HD void draw_mask(const Parameters& set, const Byte* seed, int number, Take take) {
  Lane before = 0;
  numbered<sha3::Shake256, kHashBytes>(seed, number)
      .squeeze(packed_bytes(set.mask_bits) / kLaneBytes, [&](int i, Lane lane) {
        if (i % 2 == 1) {
          take(i / 2, Quad{{static_cast<Limb>(before), static_cast<Limb>(before >> kLimbBits),
                            static_cast<Limb>(lane), static_cast<Limb>(lane >> kLimbBits)}});
        }
        before = lane;
      });
}

/// SampleInBall. The challenge of a try that is given up stays secret, so each swap touches every limb.
/// Public: which draws are discarded.
GC_HD Challenge draw_challenge(const Parameters& set, const Byte* seed) {
  constexpr int kLimbs = kDegree / kLimbBits;
  sha3::Shake256 sponge = hash_of(seed, set.challenge_bytes);
  Lane signs = sponge[0];
  Challenge c{};
  int end = kDegree - set.challenge_weight;
  take_bytes(sponge, sizeof signs, [&](Limb place) {
    if (declassify(Mask::less(end, place))) return true;
    const Limb sign = Mask::from_bit(static_cast<Limb>(signs)).bits();
    Limb was_nonzero = 0;
    Limb was_negative = 0;
    GC_UNROLL
    for (int i = 0; i < kLimbs; ++i) {
      const Limb bit = Mask::equal(i, place / kLimbBits).bits() & 1U << place % kLimbBits;
      was_nonzero |= c.is_nonzero.limbs[i] & bit;
      was_negative |= c.is_negative.limbs[i] & bit;
      c.is_nonzero.limbs[i] |= bit;
      c.is_negative.limbs[i] = (c.is_negative.limbs[i] & ~bit) | (sign & bit);
    }
    GC_UNROLL
    for (int i = kLimbs - 2; i < kLimbs; ++i) {  // No weight is above 64.
      const Limb bit = i == end >> 5 ? 1U << (end & 31) : 0;
      c.is_nonzero.limbs[i] |= bit & ~Mask::zero(was_nonzero).bits();
      c.is_negative.limbs[i] |= bit & ~Mask::zero(was_negative).bits();
    }
    signs >>= 1;
    return ++end < kDegree;
  });
  return c;
}

}  // namespace gpucrypt::ml_dsa
