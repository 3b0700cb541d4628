// Products of polynomials, by way of their transforms. Constant-time.
#pragma once

#include "kernels/ml_dsa/teams.hpp"

namespace gpucrypt::ml_dsa {

/// The share whose coefficient j is `make(j)`.
template <class Team, class Make>
GC_HD typename Team::Share share_of(const Team& /*team*/, Make make) {
  typename Team::Share share;
  GC_UNROLL
  for (int j = 0; j < Team::kShare; ++j) share[j] = make(j);
  return share;
}

/// Needs magnitudes below q, and gives some below 11 q.
template <class Team>
GC_HD typename Team::Share transformed(const Team& team, typename Team::Share share) {
  team.template transform<Direction::forward>(share);
  return share;
}

/// A polynomial that is packed as `bound` minus each coefficient, as those with signs are.
template <class Team>
GC_HD typename Team::Share unpack_signed(const Team& team, const Byte* packed, int bits, Coefficient bound) {
  return team.unpack(packed, bits, [bound](Coefficient field) { return bound - field; });
}

// The next two are in the signer's loop, where it pays that the compiler knows the width.

/// y or z.
template <class Team>
GC_HD typename Team::Share unpack_wide(const Team& team, const Parameters& set, const Byte* packed) {
  if (set.mask_bits == 18) return unpack_signed(team, packed, 18, 1 << 17);
  return unpack_signed(team, packed, 20, 1 << 19);
}

/// w1.
template <class Team>
GC_HD void pack_steps(const Team& team, const Parameters& set, const typename Team::Share& share,
                      Byte* packed) {
  set.step_bits() == 4 ? team.pack(share, 4, packed) : team.pack(share, 6, packed);
}

template <class Team>
GC_HD typename Team::Share expand(const Team& team, const Challenge& challenge) {
  const auto is_nonzero = team.bits_of(challenge.is_nonzero);
  const auto is_negative = team.bits_of(challenge.is_negative);
  return share_of(team, [&](int j) { return is_nonzero[j] - 2 * is_negative[j]; });
}

/// The polynomial whose transform is `product(j)`, with magnitudes as `unscale` says. Needs products below
/// 2^54 - 2^46, which `reduce` takes to below q.
template <class Team, class ProductAt>
GC_HD typename Team::Share from_products(const Team& team, ProductAt product) {
  auto share = share_of(team, [&](int j) {
    GC_VERIFY(is_within(reduce(product(j)), 1 - kModulus, kModulus - 1));
    return reduce(product(j));
  });
  team.template transform<Direction::inverse>(share);
  return share_of(team, [&](int j) { return unscale(share[j]); });
}

/// The true product of two transformed polynomials, if its coefficients are below q / 5.
template <class Team>
GC_HD typename Team::Share small_product(const Team& team, const typename Team::Share& a,
                                         const Polynomial& stored) {
  const auto& b = team.load(stored);
  return from_products(team, [&](int j) { return Product{a[j]} * b[j]; });
}

/// The sum of the products of `count` transformed `entries` with the team's vector, from 0 to q - 1. Seven
/// entries below q and one below 11 q keep that sum below 198 q^2.
template <class Team>
GC_HD typename Team::Share row_product(const Team& team, const Polynomial* entries, int count) {
  Product sums[Team::kShare] = {};
  GC_UNROLL_TWICE
  for (int column = 0; column < count; ++column) {
    const auto& a = team.load(entries[column]);
    const auto& b = team.load(team.space.vector[column]);
    GC_UNROLL
    for (int j = 0; j < Team::kShare; ++j) sums[j] += Product{a[j]} * b[j];
  }
  const auto share = from_products(team, [&](int j) { return sums[j]; });
  return share_of(team, [&](int j) { return canonical(share[j]); });
}

}  // namespace gpucrypt::ml_dsa
