// The table of a fixed-window exponentiation, and how constant-time code reads it.
//
// Scanning a thread's table for every digit would cost more than a wide window saves. But the digits are
// known in advance. So the warp turns to each thread's table in turn: lane j loads entry j, and lane i takes
// by shuffle the entry for the i-th of 32 coming digits and stores it in slot i. The thread then reads its
// slots in order. A digit costs three accesses to an entry, whose addresses depend on no secret.
#pragma once

#include "kernels/bignum/lookup.hpp"
#include "kernels/bignum/memory.hpp"

namespace gpucrypt {

struct TableShape {
  static constexpr int kSlots = kWarpLanes;

  int window;
  bool has_slots;

  GC_HD constexpr int powers() const { return 1 << window; }
  GC_HD constexpr int entries() const { return powers() + (has_slots ? kSlots : 0); }
};

/// One thread's powers x^0 to x^(2^window - 1) in scratch memory, and after them its slots.
template <int K>
class PowerTable {
 public:
  /// `tables` has room for all threads, of which this is number `thread`.
  GC_HD PowerTable(Quad* tables, std::size_t thread, const TableShape& shape)
      : of_warp_(tables + (thread - warp::lane()) * shape.entries() * kQuadsOf<K>), shape_(shape) {}

  GC_HD const TableShape& shape() const { return shape_; }

  GC_HD void put(int exponent, const Uint<K>& power) const { store(entry(exponent, warp::lane()), power); }
  GC_HD Uint<K> get(int exponent) const { return load<K>(entry(exponent, warp::lane())); }

  /// Fills the slots of the whole warp, which must call it together. `digit_for(owner)` is the digit whose
  /// power goes to lane `owner`, in the slot that has the calling lane's number.
  template <class DigitFor>
  GC_HD void fill_slots(DigitFor digit_for) const {
    warp::sync();
    GC_ROLLED
    for (int owner = 0; owner < kWarpLanes; ++owner) {
      const auto power_at = [&](int exponent) { return load<K>(entry(exponent, owner)); };
      store(entry(shape_.powers() + warp::lane(), owner),
            pick_by_shuffle<K>(shape_.powers(), digit_for(owner), power_at));
    }
    warp::sync();
  }

  GC_HD Uint<K> slot(int index) const { return get(shape_.powers() + index); }

 private:
  GC_HD Quad* entry(int index, int owner) const {
    return of_warp_ + (index * kWarpLanes + owner) * kQuadsOf<K>;
  }

  Quad* of_warp_;
  TableShape shape_;
};

}  // namespace gpucrypt
