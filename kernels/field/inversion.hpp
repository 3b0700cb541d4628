// Inversion modulo an odd prime by division steps (Bernstein and Yang, 2019), in constant time.
//
// A step takes an odd f, any g and a count d that starts at 1/2 to
//
//     (g, (g - f) / 2, 1 - d)   if g is odd and d > 0,    or else    (f, (g + (g mod 2) f) / 2, 1 + d).
//
// From the prime p and an x below it, that ends at g = 0 and f = 1 or -1, or f = p for x = 0. For b bits,
// (9437 b + 1) / 4096 steps are enough, as HOL Light's Divstep library proves. The steps are linear, so the
// same matrices, modulo p, take 0 and 1 to f / x and g / x. Thirty steps depend only on the lowest 30 bits,
// and are applied to the whole numbers at once.
#pragma once

#include "kernels/bignum/uint.hpp"

namespace gpucrypt::division_steps {

inline constexpr int kDigitBits = 30;
inline constexpr Limb kDigitMask = (1U << kDigitBits) - 1;

/// Digits are in two's complement. In a number that is *carried*, all but the top one are from 0 to 2^30 - 1.
template <int L>
using Digits = Uint<L>;

/// 2^30 times a new number is `of_f` f + `of_g` g. The two add up to at most 2^30 in size.
struct Row {
  Limb of_f;
  Limb of_g;
};

struct Matrix {
  Row f{1, 0};
  Row g{0, 1};
};

/// Takes 30 steps on the lowest digits, and updates twice the count.
GC_HD Matrix take_steps(Limb f, Limb g, Limb& twice_count) {
  Matrix rows;
  GC_UNROLL_TWICE
  for (int step = 0; step < kDigitBits; ++step) {
    const Mask swaps = Mask::from_bit(g & (0 - twice_count) >> 31);
    const Limb factor = (g & 1) | swaps.bits();
    const auto move = [&](Limb& first, Limb& second) {
      const Limb sum = second + factor * first;
      first = select(swaps, second, first);
      second = sum;
    };
    move(f, g);
    move(rows.f.of_f, rows.g.of_f);
    move(rows.f.of_g, rows.g.of_g);
    g >>= 1;
    rows.f = {2 * rows.f.of_f, 2 * rows.f.of_g};
    twice_count = 2 + select(swaps, 0 - twice_count, twice_count);
  }
  return rows;
}

GC_HD std::int64_t signed_product(Limb a, Limb b) {
  return std::int64_t{static_cast<std::int32_t>(a)} * static_cast<std::int32_t>(b);
}

/// Returns the sum of `term(i)` 2^(30 i), carried, and without its `dropped` lowest digits, which are zero.
template <int L, class Term>
GC_HD Digits<L> carry_sum(int dropped, Term term) {
  Digits<L> digits;
  std::int64_t sum = 0;
  GC_UNROLL
  for (int i = 0; i < L + dropped; ++i, sum >>= kDigitBits) {
    if (i < L) sum += term(i);
    GC_VERIFY(i >= dropped || (sum & kDigitMask) == 0);
    if (i >= dropped) digits[i - dropped] = static_cast<Limb>(i + 1 < L + dropped ? sum & kDigitMask : sum);
  }
  return digits;
}

/// Returns the row's sum of `f` and `g`, less `times` p, over 2^30.
template <int L>
GC_HD Digits<L> apply(const Row& row, const Digits<L>& f, const Digits<L>& g, Limb times = 0,
                      const Digits<L>& p = {}) {
  return carry_sum<L>(1, [&](int i) {
    return signed_product(row.of_f, f[i]) + signed_product(row.of_g, g[i]) + signed_product(0 - times, p[i]);
  });
}

/// Adds p to a carried number that is negative, and carries nothing.
template <int L>
GC_HD Digits<L> raised(Digits<L> x, const Digits<L>& p) {
  const Mask negative = Mask::from_bit(x[L - 1] >> 31);
  GC_UNROLL
  for (int i = 0; i < L; ++i) x[i] += p[i] & negative.bits();
  return x;
}

/// Cuts a number in pieces of `From` bits into `Count` of `To`.
template <int From, int To, int Count, int N>
GC_HD Uint<Count> recut(const Uint<N>& x) {
  Uint<Count> pieces{};
  GC_UNROLL
  for (int i = 0; i < Count; ++i) {
    GC_UNROLL
    for (int j = To * i / From; j < N && From * j < To * (i + 1); ++j)
      pieces[i] |= From * j < To * i ? x[j] >> (To * i - From * j) : x[j] << (From * j - To * i);
    pieces[i] &= ~Limb{0} >> (kLimbBits - To);
  }
  return pieces;
}

/// Returns 1 / x modulo the odd `prime`, and zero for zero. Needs x below it. Secret: x.
///
/// The two quotients stay between -2 p and p. Raised, they are below p in size, and so is a row's sum of them
/// over 2^30; the multiple of p that makes that division exact takes off less than p.
template <int N>
GC_HD_NOINLINE Uint<N> inverse(Uint<N> x, Uint<N> prime) {
  constexpr int L = divide_up(kLimbBits * N + 1, kDigitBits);
  constexpr int kRounds = divide_up(9437 * kLimbBits * N + 1, 4096 * kDigitBits);
  const Digits<L> p = recut<kLimbBits, kDigitBits, L>(prime);
  const Limb over_p = 0 - negated_inverse_of(prime[0]);

  Digits<L> f = p;
  Digits<L> g = recut<kLimbBits, kDigitBits, L>(x);
  Digits<L> f_over_x{};
  Digits<L> g_over_x{{1}};
  Limb twice_count = 1;
  GC_ROLLED
  for (int round = 0; round < kRounds; ++round) {
    const Matrix rows = take_steps(f[0], g[0], twice_count);
    const Digits<L> new_f = apply(rows.f, f, g);
    g = apply(rows.g, f, g);
    f = new_f;

    const Digits<L> a = raised(f_over_x, p);
    const Digits<L> b = raised(g_over_x, p);
    const auto apply_modulo_p = [&](const Row& row) {
      return apply(row, a, b, (row.of_f * a[0] + row.of_g * b[0]) * over_p & kDigitMask, p);
    };
    f_over_x = apply_modulo_p(rows.f);
    g_over_x = apply_modulo_p(rows.g);
  }
  GC_VERIFY(is_zero(g).reveal());

  const auto reduced = [&](const Digits<L>& number, Limb factor) {
    const Digits<L> up = raised(number, p);
    return carry_sum<L>(0, [&](int i) { return signed_product(factor, up[i]); });
  };
  const Limb sign = Mask::from_bit(f[L - 1] >> 31).bits() | 1;
  return recut<kDigitBits, kLimbBits, N>(reduced(reduced(f_over_x, sign), 1));
}

}  // namespace gpucrypt::division_steps
