// The exponentiation stage in a residue number system. It takes and leaves residues in ordinary limbs.
#pragma once

#include "kernels/power/shared_power.hpp"
#include "kernels/rns/square_modulus.hpp"
#include "kernels/rns/table.hpp"

namespace gpucrypt {

/// A size class: the fewest slots whose bases are long enough, and the shape that is fastest on Hopper.
template <int Bits, int Slots, int PieceSlots, int BlockThreads, int BlocksPerSm, int NearQuads>
struct RnsSize {
  static constexpr int kBits = Bits;
  static constexpr int kSlots = Slots;
  static constexpr int kDigits = 1;
  static constexpr int kPieceSlots = PieceSlots;  ///< Slots whose sums one matrix product gives.
  static constexpr int kBlockThreads = BlockThreads;
  static constexpr int kBlocksPerSm = BlocksPerSm;
  static constexpr int kNearQuads = NearQuads;  ///< Of a factor; see table.hpp.
};

using Rns1024 = RnsSize<1024, 9, 9, 128, 3, 9>;
using Rns1536 = RnsSize<1536, 14, 7, 128, 2, 6>;
using Rns2048 = RnsSize<2048, 18, 9, 256, 1, 9>;
using Rns3072 = RnsSize<3072, 28, 7, 256, 1, 0>;
using Rns4096 = RnsSize<4096, 38, 4, 256, 1, 0>;

/// For a modulus that is the square of one in that class.
template <class Size>
struct Squared : Size {
  static constexpr int kDigits = 2;
};

/// Needs a shared modulus, and two threads to each digit of an item. The lookup is always constant-time.
template <class Size>
struct RnsPower : PowerParameters {
  using Multiplier = std::conditional_t<Size::kDigits == 1, Rns<Size>, RnsSquareModulus<Size>>;
  using Table = RnsTable<Size::kSlots, Size::kNearQuads, Size::kBlockThreads>;

  static constexpr int kBlockThreads = Size::kBlockThreads;
  static constexpr int kBlocksPerSm = Size::kBlocksPerSm;
  static constexpr int kWarpItems = matrix::kRows / Size::kDigits;
  static constexpr int kThreadsPerItem = kWarpLanes / kWarpItems;
  static constexpr int kLimbs = Multiplier::layout().limbs();
  static constexpr int kSharedBytes = Multiplier::kSharedBytes + Table::kSharedBytes;
  static constexpr std::size_t kTableBytes = Table::kWarpQuads * sizeof(Quad) / kWarpItems;

  static_assert(kGpuTileItems * kThreadsPerItem % kBlockThreads == 0,
                "a block's items share their constants");

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    GC_VERIFY(own_modulus == 0 && lanes == kThreadsPerItem);
    const PowerConstants& shared = constants(batch, thread);
    const Multiplier rns(thread, shared.matrices());
    const int first_item = thread.index / kWarpLanes * kWarpItems;
    const auto number = [&](int part, int row) {
      return residue_of(batch, part, first_item + warp::lane() / 4 + 8 * row, kLimbs);
    };
    const TableShape shape = table_shape();
    const std::size_t place = static_cast<std::size_t>(thread.part) * batch.capacity + first_item;
    const Table table(
        residue_of(batch, parts_before_tables(), 0, kLimbs) + place * (kTableBytes / sizeof(Quad)),
        as_quads(thread.shared + Multiplier::kSharedBytes) + thread.in_block, shape);

    typename Multiplier::Value x;
    GC_ROLLED
    for (int i = 0; i < starting_entries(); ++i) {
      const Start start = starting_entry(i, thread.part);
      x = rns.enter([&](int row) { return i == 0 ? as_quads(shared.one.limbs) : number(start.part, row); });
      table.put(start.entry, x);
    }

    // Blocks fill their slots at different digits, so that they do not all wait for memory at once.
    const int count = digits(batch, thread);
    const int head_start =
        count > 2 * Table::kSlots ? 13 * (thread.block_start() / thread.block_threads) % Table::kSlots : 0;
    x = power_m_ary(rns, x, PowerSchedule(shape, count, shared.public_exponent), table, [&](int index) {
      const int slot = (head_start + count - 1 - index) % Table::kSlots;
      if (slot == 0 || index == count - 1) {
        table.fill_slots(slot, slot + index + 1, [&](int later, int row) {
          return digit_of_item(batch, shared, index + slot - later, first_item + row % kWarpItems);
        });
      }
      return Table::slot(slot);
    });

    table.put(Table::kSpare, x);
    GC_ROLLED
    for (int row = 0; row < kWarpItems / 8; ++row) {
      store(number(thread.part, row) + warp::lane() % 4 * kQuadsOf<Multiplier::kLaneLimbs>,
            rns.leave([&](int i) { return table.limb(Table::kSpare, i); }, row, shared.modulus));
    }
  }
};

}  // namespace gpucrypt
