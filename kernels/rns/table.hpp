// The table of powers for numbers in residues. It is read in constant time as power_table.hpp describes, but
// a lane has parts of two numbers, whose digits may differ.
#pragma once

#include "kernels/power/m_ary.hpp"
#include "kernels/target/matrix_pair.hpp"

namespace gpucrypt {

/// The tables of one warp's 16 numbers, in scratch memory. A lane's value has `Quads` quads, whose even limbs
/// belong to its first number. There are entries for the widest window, whatever the window is.
template <int Quads, int Run, int Rounds>
class RnsTable {
 public:
  static constexpr int kMaxWindow = 5;
  static constexpr int kPowers = 1 << kMaxWindow;
  static constexpr int kSlots = Rounds * kWarpLanes;
  static constexpr int kEntries = kPowers + kSlots + 1;
  static constexpr int kWarpQuads = kEntries * Quads * kWarpLanes;

  using Value = Uint<4 * Quads>;

  /// A lane's part of an entry, which is read only as it is needed.
  struct Entry {
    Quad* quads;

    GC_HD Uint<4> operator()(int quad) const { return load<4>(quads + quad * kStride); }
    GC_HD Limb limb(int i) const { return quads[i / 4 * kStride].limbs[i % 4]; }
  };

  GC_HD RnsTable(Quad* of_warp, const TableShape& shape) : of_warp_(of_warp), shape_(shape) {}

  GC_HD Entry factor(int index) const { return {entry(index, warp::lane())}; }
  GC_HD Value get(int index) const { return load<4 * Quads>(factor(index).quads, kStride); }
  GC_HD void put(int index, const Value& value) const { store(factor(index).quads, value, kStride); }

  /// Returns the entry for a slot, and starts to fetch it.
  GC_HD int slot(int index) const {
    const int at = kPowers + 1 + index;
    GC_UNROLL
    for (int q = 0; q < Quads; q += 4) {
      const int quad = q + warp::lane() % 4;
      if (quad < Quads) matrix::prefetch(entry(at, warp::lane() / 4 * 4) + quad * kStride);
    }
    return at;
  }

  /// Fills the slots from `first` up to `end` for the whole warp, which must call it together.
  /// `digit_for(slot, number)` is the digit whose power goes there.
  template <class DigitFor>
  GC_HD void fill_slots(int first, int end, DigitFor digit_for) const {
    warp::sync();
    GC_ROLLED
    for (int group = 0; group < kWarpLanes / 4; ++group) {
      int digits[Rounds][2];
      bool wanted[Rounds];
      GC_UNROLL
      for (int round = 0; round < Rounds; ++round) {
        const int slot = round * kWarpLanes + warp::lane();
        wanted[round] = first <= slot && slot < end;
        GC_UNROLL
        for (int row = 0; row < 2; ++row)
          digits[round][row] = digit_for(wanted[round] ? slot : first, group + 8 * row);
      }
      const Quad* from = entry(warp::lane() & (shape_.powers() - 1), 4 * group);
      Quad* to = entry(kPowers + 1 + warp::lane(), 4 * group);
      GC_ROLLED
      for (int q = 0; q < Quads; q += kAtOnce, from += kAtOnce * kStride, to += kAtOnce * kStride) {
        Uint<16> powers[kAtOnce];
        GC_UNROLL
        for (int i = 0; i < kAtOnce; ++i) powers[i] = load<16>(from + i * kStride);
        GC_UNROLL
        for (int round = 0; round < Rounds; ++round) {
          GC_UNROLL
          for (int i = 0; i < kAtOnce; ++i) {
            const Uint<16> picked = pick(powers[i], digits[round]);
            if (wanted[round]) store(to + round * kWarpLanes * Run + i * kStride, picked);
          }
        }
      }
    }
    warp::sync();
  }

 private:
  static constexpr int kStride = kEntries * kWarpLanes;
  static constexpr int kAtOnce = Quads % 3 == 0 ? 3 : 2;
  static_assert(Quads % kAtOnce == 0 && Run % 4 == 0);

  GC_HD static Uint<16> pick(const Uint<16>& powers, const int (&digits)[2]) {
    Uint<16> picked;
    GC_UNROLL
    for (int row = 0; row < 2; ++row) {
      Limb limbs[8];
      GC_UNROLL
      for (int i = 0; i < 8; ++i) limbs[i] = powers[2 * i + row];
      warp::shuffle_all(limbs, digits[row]);
      GC_UNROLL
      for (int i = 0; i < 8; ++i) picked[2 * i + row] = limbs[i];
    }
    return picked;
  }

  GC_HD Quad* entry(int index, int owner) const {
    return of_warp_ + (owner / Run * kEntries + index) * Run + owner % Run;
  }

  Quad* of_warp_;
  TableShape shape_;
};

}  // namespace gpucrypt
