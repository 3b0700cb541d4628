// Fixed-window exponentiation over any multiplier.
#pragma once

#include "kernels/power/power_table.hpp"

namespace gpucrypt {

/// Returns x^e for an exponent of `digits` digits, in the multiplier's own form. Needs x^0 in the table.
/// `power_of(index)` returns the table's power for that digit of e, and is called from the top one down.
///
/// Costs 2^window - 2 multiplications for the table, and then `window` squarings and one multiplication for
/// each digit but the first. One loop does both, so that the GPU holds one copy of the multiplication.
template <class Multiplier, int K, class PowerOf>
GC_HD Uint<K> power_m_ary(const Multiplier& multiplier, Uint<K> x, int digits, const PowerTable<K>& table,
                          PowerOf power_of) {
  const TableShape& shape = table.shape();
  table.put(1, x);
  GC_ROLLED
  for (int step = 2 - shape.powers(); step < digits; ++step) {
    const bool building = step < 0;
    GC_ROLLED
    for (int i = 0; step > 0 && i < shape.window; ++i) x = multiplier.square(x);
    const Uint<K> factor = building ? table.get(1) : power_of(digits - 1 - step);
    x = step == 0 ? factor : multiplier.multiply(x, factor);
    if (building) table.put(shape.powers() + step, x);
  }
  return x;
}

}  // namespace gpucrypt
