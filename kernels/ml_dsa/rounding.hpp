// The high and low parts of coefficients, and the hints that mend them (FIPS 204, section 7.4).
// Constant-time.
#pragma once

#include "kernels/ml_dsa/modular.hpp"

namespace gpucrypt::ml_dsa {

struct Parts {
  Coefficient high;
  Coefficient low;
};

/// a = high * 2^bits + low, with low above -2^(bits - 1) and at most 2^(bits - 1). Power2Round is a case of
/// it.
GC_HD Parts split_at(int bits, Coefficient a) {
  const Coefficient high = (a + (1 << (bits - 1)) - 1) >> bits;
  return {high, a - high * (1 << bits)};
}

/// Decompose, for a from 0 to q - 1. The high part is (a + gamma_2 - 1) / (2 gamma_2), rounded down. The
/// reciprocal is above 2^48 / (2 gamma_2) by less than 1 and the dividend is below 2^24, so their product is
/// too large by less than 2^-24, which is less than 1 / (2 gamma_2). The last step, q - 1, counts as -1.
GC_HD Parts decompose(const Parameters& set, Coefficient a) {
  GC_VERIFY(is_within(a, 0, kModulus - 1));
  const Coefficient high = high_product(a + set.half_step - 1, set.step_reciprocal) >> 16;
  const Coefficient wraps = (set.steps - 1 - high) >> 31;
  return {high & ~wraps, a - high * 2 * set.half_step + wraps};
}

/// MakeHint: 1 if a coefficient has left its step when its low part has become `low`. Only the step with the
/// high part 0 includes its lower end. `is_raised` is 0 for that step and 1 for the others.
GC_HD Coefficient make_hint(const Parameters& set, Coefficient low, Coefficient is_raised) {
  return ((set.hint_bound - low) | (set.hint_bound + low - is_raised)) >> 31 & 1;
}

/// UseHint, for a hint of 0 or 1.
GC_HD Coefficient use_hint(const Parameters& set, Coefficient a, Coefficient hint) {
  const auto [high, low] = decompose(set, a);
  const Coefficient moved = high + (((low - 1) >> 31 | 1) & -hint);
  return (moved + (moved >> 31 & set.steps)) & (moved - set.steps) >> 31;
}

}  // namespace gpucrypt::ml_dsa
