// Fixed-window exponentiation over any multiplier, with or without blinding.
//
// Blinding is for RSA, where r^(e d) = r modulo the prime. For a random r, and u = x r^(e - 1),
//
//     x^d = (u r)^(d - 1) u.
//
// So the secret exponent meets only u r = x r^e, and the last factor removes r without an inversion.
#pragma once

#include "kernels/bignum/shared_modulus.hpp"

namespace gpucrypt {

/// A number's table starts with its powers. Blinding's u follows them, and then the lookup's own entries.
struct TableShape {
  int window;
  bool blinded;

  GC_HD constexpr int powers() const { return 1 << window; }
  GC_HD constexpr int unblinder() const { return powers(); }
  GC_HD constexpr int first_slot() const { return powers() + (blinded ? 1 : 0); }
};

/// An exponentiation as a list of like steps, so that one loop runs it all and the GPU holds one copy of the
/// multiplication. The list is public: it depends on e, but only on the length of the secret exponent.
///
/// Costs 2^window - 2 multiplications for the table, and then `window` squarings and one multiplication for
/// each digit but the first. Blinding adds 19 for e = 65537.
class PowerSchedule {
 public:
  static constexpr int kNone = -1;
  static constexpr int kDigit = -2;  ///< The power for digit `digits` - 1 - step of the exponent.

  /// After its squarings, a step multiplies by the entry `factor`, and copies the result to the entry `keep`.
  struct Move {
    int factor;
    int keep;
  };

  /// `e` is odd and at least 3, and is read only if the table is for blinding.
  GC_HD PowerSchedule(const TableShape& table, int digits, const SharedExponent& e)
      : table_(table), digits_(digits), e_(e) {
    GC_VERIFY(table.window >= 1 && digits >= 1 && (!table.blinded || e.is_public_exponent()));
  }

  /// Step 0 takes its factor as it is. The steps before it build the table, and those before them blind.
  GC_HD int first() const { return first_of_table() - (table_.blinded ? e_.bits : 0); }
  GC_HD int end() const { return digits_ + (table_.blinded ? 1 : 0); }
  GC_HD int digits() const { return digits_; }

  GC_HD int squarings(int step) const {
    if (step < first_of_table() - 1) return 1;
    return step > 0 && step < digits_ ? table_.window : 0;
  }

  GC_HD Move move(int step) const {
    if (step == digits_) return {table_.unblinder(), kNone};
    if (step >= 0) return {kDigit, kNone};
    if (step >= first_of_table()) return {1, table_.powers() + step};
    const int bit = first_of_table() - 2 - step;
    if (bit < 0) return {1, 1};
    if (bit == 0) return {table_.unblinder(), table_.unblinder()};
    return {e_.digit(bit, 1) != 0 ? 1 : kNone, kNone};
  }

 private:
  GC_HD int first_of_table() const { return 2 - table_.powers(); }

  TableShape table_;
  int digits_;
  const SharedExponent& e_;
};

/// Returns a power in the multiplier's own form. Needs 1 in entry 0 of the table, and `x` in entry 1: the
/// base, or else r, with the base as the unblinder and d - 1 as the exponent. `entry_of(index)` returns the
/// entry that holds the power for that digit, and is called from the top one down. A table that can
/// `announce` a factor hears of it before the step's squarings.
template <class Multiplier, class Table, class EntryOf>
GC_HD auto power_m_ary(const Multiplier& multiplier, typename Multiplier::Value x,
                       const PowerSchedule& schedule, const Table& table, EntryOf entry_of) {
  GC_ROLLED
  for (int step = schedule.first(); step < schedule.end(); ++step) {
    constexpr bool kReadsAhead = requires { table.announce(0); };
    const auto square = [&] {
      GC_ROLLED
      for (int i = schedule.squarings(step); i > 0; --i) x = multiplier.square(x);
    };
    if constexpr (!kReadsAhead) square();
    PowerSchedule::Move move = schedule.move(step);
    // Before the lookup, so that it vanishes without blinding. After it, nvcc makes two copies of the loop.
    if (!kReadsAhead && move.factor == PowerSchedule::kNone) continue;
    if (move.factor == PowerSchedule::kDigit) move.factor = entry_of(schedule.digits() - 1 - step);
    if constexpr (kReadsAhead) {
      if (move.factor != PowerSchedule::kNone) table.announce(move.factor);
      square();
      if (move.factor == PowerSchedule::kNone) continue;
    }
    x = step == 0 ? table.get(move.factor) : multiplier.multiply(x, table.factor(move.factor));
    if (move.keep != PowerSchedule::kNone) table.put(move.keep, x);
  }
  return x;
}

}  // namespace gpucrypt
