// Fixed-window exponentiation over any multiplier.
#pragma once

#include "kernels/bignum/memory.hpp"
#include "kernels/target/warp.hpp"

namespace gpucrypt {

/// One thread's powers x^1 to x^(2^window - 1) in scratch memory, interleaved with the rest of its warp.
template <int K>
class PowerTable {
 public:
  GC_HD static constexpr int quads_per_thread(int window) { return ((1 << window) - 1) * kQuadsOf<K>; }

  /// `tables` has room for all threads, of which this is number `thread`.
  GC_HD PowerTable(Quad* tables, std::size_t thread, int window)
      : first_(tables + (thread - warp::lane()) * quads_per_thread(window) + warp::lane()), window_(window) {}

  GC_HD int window() const { return window_; }
  GC_HD int last() const { return (1 << window_) - 1; }

  GC_HD void put(int exponent, const Uint<K>& power) const { store(entry(exponent), power, kWarpLanes); }
  GC_HD Uint<K> get(int exponent) const { return load<K>(entry(exponent), kWarpLanes); }

  /// Returns x^digit. Reads every entry, so `digit` never becomes an address.
  GC_HD Uint<K> pick(Limb digit, Uint<K> one) const {
    GC_ROLLED
    for (int exponent = 1; exponent <= last(); ++exponent) {
      one = select(Mask::equal(exponent, digit), get(exponent), one);
    }
    return one;
  }

  GC_HD Uint<K> pick_vartime(Limb digit, const Uint<K>& one) const { return digit == 0 ? one : get(digit); }

 private:
  GC_HD Quad* entry(int exponent) const { return first_ + (exponent - 1) * kQuadsOf<K> * kWarpLanes; }

  Quad* first_;
  int window_;
};

/// Returns x^e for an exponent of `bits` bits, in the multiplier's own form. `power_at(bit)` returns the
/// table's power for the digit of e that starts at that bit.
///
/// Costs 2^window - 2 multiplications for the table, and then `window` squarings and one multiplication for
/// each digit but the first. One loop does both, so that the GPU holds one copy of the multiplication.
template <class Multiplier, int K, class PowerAt>
GC_HD Uint<K> power_m_ary(const Multiplier& multiplier, Uint<K> x, int bits, const PowerTable<K>& table,
                          PowerAt power_at) {
  const int digits = divide_up(bits, table.window());
  table.put(1, x);
  GC_ROLLED
  for (int step = 1 - table.last(); step < digits; ++step) {
    const bool building = step < 0;
    GC_ROLLED
    for (int i = 0; step > 0 && i < table.window(); ++i) x = multiplier.square(x);
    const Uint<K> factor = building ? table.get(1) : power_at((digits - 1 - step) * table.window());
    x = step == 0 ? factor : multiplier.multiply(x, factor);
    if (building) table.put(table.last() + 1 + step, x);
  }
  return x;
}

}  // namespace gpucrypt
