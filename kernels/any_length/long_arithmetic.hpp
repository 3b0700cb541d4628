// Sums and products of numbers of any length, which stay in memory. The lanes of a number pass over it a row
// at a time, eight limbs to a lane, and one generate/propagate scan resolves the carries of a row.
//
// The whole warp must make each call together. A call sees what earlier ones wrote.
#pragma once

#include "kernels/bignum/lane_product.hpp"
#include "kernels/bignum/stored.hpp"

namespace gpucrypt {

/// A number that can be written. Limbs beyond its size are dropped.
struct Writable {
  Limb* limbs;
  int size;

  GC_HD Stored value() const { return {limbs, size}; }
};

/// The term number * factor * 2^shift, where a negative shift first drops bits of the number.
struct Multiple {
  Stored number;
  Limb factor;
  int shift = 0;
};

class LongArithmetic {
 public:
  static constexpr int kPartLimbs = 8;

  /// Sums wrap at `limbs` limbs, rounded up to whole rows.
  GC_HD LongArithmetic(int lanes, int limbs) : lanes_(lanes), rows_(rows_for(limbs)) {}

  // A term is a `Stored` or a `Multiple`. It may be the result's own number, unless it is shifted.

  template <class X>
  GC_HD void copy(const Writable& result, const X& x) const {
    add(result, x, Stored{});
  }

  template <class X, class Y>
  GC_HD void add(const Writable& result, const X& x, const Y& y) const {
    add_flipped(result, x, y, 0);
  }

  /// True if that borrowed.
  template <class X, class Y>
  GC_HD bool subtract(const Writable& result, const X& x, const Y& y) const {
    return add_flipped(result, x, y, ~Limb{0}) == 0;
  }

  GC_HD bool less(const Stored& x, const Stored& y) const { return subtract(Writable{}, x, y); }

  /// Needs factors of one size, and a result of twice that.
  GC_HD void multiply(const Writable& result, const Stored& x, const Stored& y) const {
    const int rows = rows_for(x.size);
    GC_VERIFY(x.size == y.size && result.size == 2 * x.size);
    GC_ROLLED
    for (int i = 0; i < rows; ++i) {
      Part high{};
      GC_ROLLED
      for (int j = 0; j < rows; ++j) {
        Halves<kPartLimbs> product = gpucrypt::multiply(lanes_, get(x, j), get(y, i));
        Limb carries = add_in_place(lanes_, product.low, high);
        if (i > 0) carries += add_in_place(lanes_, product.low, get(result.value(), i + j));
        put(result, i + j, product.low);
        high = product.high;
        GC_NO_CARRY(add_small(high, carries));
      }
      put(result, i + rows, high);
    }
    warp::sync();
  }

 private:
  using Part = Uint<kPartLimbs>;

  GC_HD int rows_for(int limbs) const { return divide_up(limbs, kPartLimbs * lanes_.size()); }
  GC_HD int part_index(int row) const { return row * lanes_.size() + lanes_.rank(); }
  GC_HD Part get(const Stored& number, int row) const { return number.part<kPartLimbs>(part_index(row)); }

  GC_HD void put(const Writable& number, int row, const Part& part) const {
    store_within(as_quads(number.limbs), number.size, kPartLimbs * part_index(row), part);
  }

  GC_HD Limb add_small(Part& row, Limb small) const {
    return add_in_place(lanes_, row, Part{{lanes_.rank() == 0 ? small : 0}});
  }

  // A term's rows, from the lowest up. `overlap` is what one row leaves for the next.

  GC_HD Part next_row(const Stored& term, int row, Limb& /*overlap*/) const { return get(term, row); }

  GC_HD Part next_row(const Multiple& term, int row, Limb& overlap) const {
    const Part shifted =
        term.number.bits_from<kPartLimbs>(kLimbBits * kPartLimbs * part_index(row) - term.shift);
    const Uint<kPartLimbs + 1> product =
        gpucrypt::multiply(shifted, Uint<1>{{term.factor}}, Part{{lanes_.rank() == 0 ? overlap : 0}});
    Part part = slice<kPartLimbs>(product);
    overlap = settle(lanes_, part, product[kPartLimbs]);
    return part;
  }

  static bool may_overwrite(const Writable& /*result*/, const Stored& /*term*/) { return true; }

  static bool may_overwrite(const Writable& result, const Multiple& term) {
    return term.shift == 0 || term.number.limbs != result.limbs;
  }

  /// x + y, or x + ~y + 1 if `flip` is all ones. Returns the carry.
  template <class X, class Y>
  GC_HD Limb add_flipped(const Writable& result, const X& x, const Y& y, Limb flip) const {
    GC_VERIFY(may_overwrite(result, x) && may_overwrite(result, y));
    warp::sync();
    Limb carry = flip & 1;
    Limb overlaps[2] = {};
    GC_ROLLED
    for (int row = 0; row < rows_; ++row) {
      Part sum = next_row(x, row, overlaps[0]);
      Part addend = next_row(y, row, overlaps[1]);
      GC_UNROLL
      for (int i = 0; i < kPartLimbs; ++i) addend[i] ^= flip;
      carry = add_small(sum, carry);
      carry += add_in_place(lanes_, sum, addend);
      GC_VERIFY(carry <= 1);
      put(result, row, sum);
    }
    warp::sync();
    return carry;
  }

  Lanes lanes_;
  int rows_;
};

}  // namespace gpucrypt
