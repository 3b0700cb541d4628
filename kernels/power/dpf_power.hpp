// The exponentiation stage on the floating-point multiplier. Not constant-time.
#pragma once

#include "kernels/bignum/dpf.hpp"
#include "kernels/power/shared_power.hpp"

namespace gpucrypt {

/// Takes and leaves residues in ordinary limbs. Its table holds digits, and is indexed by the exponent.
template <int Bits, int LaneCount>
struct DpfPower : PowerParameters {
  using Multiplier = Dpf<Bits, LaneCount>;

  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = Multiplier::kPerLane <= 12 ? 4 : 2;
  static constexpr int kSharedBytes = kBlockThreads * Multiplier::kPerLane * kLimbBytes;
  static constexpr int kResidueLimbs = Bits / kLimbBits;

  /// An entry of the table is at most this many residues long.
  static constexpr int kTableGrowth = 2;
  static_assert(4 * kQuadsOf<Multiplier::kPerLane> * LaneCount <= kTableGrowth * kResidueLimbs);

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const auto stored = [](const Quad* number) {
      return Stored{reinterpret_cast<const Limb*>(number), kResidueLimbs};
    };
    const Multiplier dpf(stored(modulus(batch, thread, kResidueLimbs)));
    Quad* const residue = residue_of(batch, thread.part, thread.index / LaneCount, kResidueLimbs);
    const std::size_t place =
        static_cast<std::size_t>(thread.part) * batch.capacity * LaneCount + thread.index;
    const PowerTable<Multiplier::kPerLane> table(residue_of(batch, parts_before_tables(), 0, kResidueLimbs),
                                                 place, table_shape());
    table.put(0, dpf.to_digits(stored(one(batch, thread, kResidueLimbs))));
    const auto power = power_m_ary(dpf, dpf.to_digits(stored(residue)), digits(batch, thread), table,
                                   [&](int index) { return table.get(digit(batch, thread, index)); });

    const int rank = thread.index % LaneCount;
    Limb* const room =
        reinterpret_cast<Limb*>(thread.shared) + (thread.in_block - rank) * Multiplier::kPerLane;
    const auto part = dpf.to_limbs(power, room);
    constexpr int kPartLimbs = kResidueLimbs / LaneCount;
    GC_UNROLL
    for (int i = 0; i < kPartLimbs; ++i) reinterpret_cast<Limb*>(residue)[rank * kPartLimbs + i] = part[i];
  }
};

}  // namespace gpucrypt
