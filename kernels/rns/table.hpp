// The table of powers for numbers in residues. It is read in constant time as power_table.hpp describes, but
// a lane has parts of two numbers, whose digits may differ.
//
// The multiplier is so fast that scattered accesses would hold it up, above all stores of less than a sector
// of 32 bytes. So an entry keeps a few neighbouring lanes together, and the entries of such a run follow one
// another: two lanes for the powers, which the lookup reads across, and a number's four for the rest.
//
// Reading a factor takes two thirds as long as a product. So its first `NearQuads` quads, as many as there is
// room for, are copied to shared memory during the squarings before it. Streamed matrices gain nothing by
// that.
#pragma once

#include "kernels/power/m_ary.hpp"
#include "kernels/stage/batch.hpp"
#include "kernels/target/read_ahead.hpp"

namespace gpucrypt {

/// The tables of one warp's 16 numbers, in scratch memory. A lane's value has `Quads` quads, whose even limbs
/// belong to its first number. There are entries for the widest window, whatever the window is.
template <int Quads, int NearQuads, int BlockThreads>
class RnsTable {
 public:
  static constexpr int kMaxWindow = 5;
  static constexpr int kPowers = 1 << kMaxWindow;
  static constexpr int kSlots = kWarpLanes;
  static constexpr int kSpare = kPowers;  ///< The unblinder at the widest window, and free after the power.
  static constexpr int kEntries = kPowers + 2 + kSlots;
  static constexpr int kWarpQuads = kEntries * Quads * kWarpLanes;
  static constexpr int kSharedBytes = NearQuads * BlockThreads * sizeof(Quad);

  using Value = Uint<4 * Quads>;

  /// `near` is the thread's first quad in shared memory.
  GC_HD RnsTable(Quad* of_warp, Quad* near, const TableShape& shape)
      : of_warp_(of_warp), near_(near), shape_(shape) {
    GC_VERIFY(shape.window <= kMaxWindow);
  }

  /// Starts to read the next `factor`.
  GC_HD void announce(int index) const {
    if (index == announced_) return;
    announced_ = index;
    const Quad* const quads = quickest(index);
    GC_UNROLL
    for (int q = 0; q < NearQuads; ++q) ahead::copy(quads + q * kStride, near_ + q * BlockThreads);
    GC_UNROLL
    for (int q = NearQuads; q < Quads; q += 4) {
      if (const int quad = q + warp::lane() % 4; quad < Quads) ahead::prefetch(quads + quad * kStride);
    }
  }

  /// Returns a function that reads a quad of the lane's part.
  GC_HD auto factor(int index) const {
    GC_VERIFY(index == announced_);
    ahead::await_copies();
    return [near = near_, quads = quickest(index)](int q) {
      return load<4>(q < NearQuads ? near + q * BlockThreads : quads + q * kStride);
    };
  }

  GC_HD Value get(int index) const {
    ahead::await_copies();
    return load<4 * Quads>(quickest(index), kStride);
  }
  GC_HD Limb limb(int index, int i) const { return quickest(index)[i / 4 * kStride].limbs[i % 4]; }

  GC_HD void put(int index, const Value& value) const {
    if (index == announced_) announced_ = kNoEntry;
    GC_ROLLED
    for (int copy = 0; copy < (index == 1 ? 2 : 1); ++copy)
      store(entry(copy == 0 ? index : kCopyOfBase, warp::lane()), value, kStride);
  }

  /// Returns the entry for a slot.
  GC_HD static int slot(int index) {
    GC_VERIFY(is_within(index, 0, kSlots - 1));
    return kFirstSlot + index;
  }

  /// Fills the slots from `first` up to `end` for the whole warp, which must call it together.
  /// `digit_for(slot, row)` is the digit whose power goes there for that one of the 16 numbers.
  ///
  /// The warp turns to each group of four lanes, and lane j loads all four parts of their power j. Lane
  /// 4 a + b takes part k for slot 8 (k ^ b) + a, so that four neighbours can store one slot together.
  template <class DigitFor>
  GC_HD void fill_slots(int first, int end, DigitFor digit_for) const {
    const int a = warp::lane() / 4;
    const int b = warp::lane() % 4;
    const auto is_wanted = [=](int slot) { return first <= slot && slot < end; };
    const int asked = is_wanted(warp::lane()) ? warp::lane() : first;
    announced_ = kNoEntry;
    warp::sync();
    GC_ROLLED
    for (int group = 0; group < kWarpLanes / 4; ++group) {
      const Limb both = digit_for(asked, group) | digit_for(asked, group + 8) << 8;
      GC_VERIFY((both & 0xFF) >> shape_.window == 0 && both >> 8 >> shape_.window == 0);
      Limb digits[4];
      GC_UNROLL
      for (int k = 0; k < 4; ++k) digits[k] = warp::read_lane(both, 8 * (k ^ b) + a);

      const Quad* from = entry(warp::lane() & (shape_.powers() - 1), 4 * group);
      Quad* to = entry(kFirstSlot + a, 4 * group);
      GC_ROLLED
      for (int q = 0; q < Quads; q += kAtOnce, from += kAtOnce * kStride, to += kAtOnce * kStride) {
        Parts powers[kAtOnce];
        GC_UNROLL
        for (int i = 0; i < 4 * kAtOnce; ++i)
          powers[i / 4].of[i % 4] = load<4>(from + i / 4 * kStride + offset(0, i % 4));
        GC_UNROLL
        for (int at = 0; at < kAtOnce; ++at) {
          const Parts picked = pick(powers[at], digits, b);
          GC_UNROLL
          for (int i = 0; i < 4; ++i) {
            if (is_wanted(8 * i + a)) store(to + at * kStride + 8 * i * kSlotRun + (i ^ b), picked.of[i]);
          }
        }
      }
    }
    warp::sync();
  }

 private:
  static constexpr int kNoEntry = -1;
  static constexpr int kCopyOfBase = kPowers + 1;  ///< Entry 1 again, where it is quicker to read.
  static constexpr int kFirstSlot = kPowers + 2;
  static constexpr int kPowerRun = 2;
  static constexpr int kSlotRun = 4;
  static constexpr int kStride = kEntries * kWarpLanes;  ///< From one quad of a value to the next.
  static constexpr int kAtOnce = Quads % 3 == 0 ? 3 : 2;
  static_assert(Quads % kAtOnce == 0);

  struct Parts {
    Uint<4> of[4];
  };

  /// Takes each part from the lanes that its two digits name, a byte each, and returns part i ^ `b` as part
  /// i.
  GC_HD static Parts pick(const Parts& powers, const Limb (&digits)[4], int b) {
    Parts picked;
    GC_UNROLL
    for (int limb = 0; limb < 4; ++limb) {
      Limb got[4];
      GC_UNROLL
      for (int k = 0; k < 4; ++k)
        got[k] = warp::shuffle(powers.of[k][limb], static_cast<int>(digits[k] >> limb % 2 * 8));
      Limb halfway[4];
      GC_UNROLL
      for (int k = 0; k < 4; ++k) halfway[k] = select(Mask::from_bit(b), got[k ^ 1], got[k]);
      GC_UNROLL
      for (int k = 0; k < 4; ++k)
        picked.of[k][limb] = select(Mask::from_bit(b >> 1), halfway[k ^ 2], halfway[k]);
    }
    return picked;
  }

  GC_HD const Quad* quickest(int index) const {
    return entry(index == 1 ? kCopyOfBase : index, warp::lane());
  }

  GC_HD static constexpr int offset(int index, int owner) {
    if (index < kPowers) return (owner / kPowerRun * kPowers + index) * kPowerRun + owner % kPowerRun;
    return kPowers * kWarpLanes + (owner / kSlotRun * (kEntries - kPowers) + index - kPowers) * kSlotRun +
           owner % kSlotRun;
  }

  GC_HD Quad* entry(int index, int owner) const {
    GC_VERIFY(is_within(index, 0, kEntries - 1) && is_within(owner, 0, kWarpLanes - 1));
    return of_warp_ + offset(index, owner);
  }

  Quad* of_warp_;
  Quad* near_;
  TableShape shape_;
  mutable int announced_ = kNoEntry;  ///< The entry that `near_` has.
};

}  // namespace gpucrypt
