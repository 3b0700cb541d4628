// A regular comb for a fixed base G, with signed digits (Lim and Lee, 1994; Hamburg, 2012).
//
// Let the blocks span L bits. An odd k below 2^L is the sum of +2^i or -2^i for all i below L, with plus
// where bit i of (k >> 1) + 2^(L - 1) is set. A table entry is one such sum over the teeth of a block, times
// G. Entries come in opposite pairs, so only those with plus at the top tooth are stored. The comb then
// takes `spacing` passes over the blocks, with a doubling in between. An even k is done as k + 1, less G.
#pragma once

#include "kernels/bignum/lookup.hpp"
#include "kernels/bignum/scan.hpp"
#include "kernels/curve/curve_base.hpp"
#include "kernels/curve/operations.hpp"

namespace gpucrypt {

/// The entries, with the quads of 32 alternating as in the scratch, and after them -G.
template <class Addend>
class CombTable {
 public:
  static int quads_for(const CombShape& shape) {
    return (shape.blocks * shape.groups() + 1) * kWarpLanes * kQuadsIn<Addend>;
  }

  GC_HD CombTable(Quad* quads, const CombShape& shape) : quads_(quads), shape_(shape) {}

  GC_HD Cells entry(int block, unsigned index) const {
    GC_VERIFY(is_within(block, 0, shape_.blocks) && is_within(index, 0, shape_.entries() - 1));
    const int group = block * shape_.groups() + static_cast<int>(index / kWarpLanes);
    return {quads_ + group * kWarpLanes * kQuadsIn<Addend> + index % kWarpLanes, kWarpLanes,
            kQuadsIn<Addend>};
  }

  GC_HD Cells negated_base() const { return entry(shape_.blocks, 0); }

  template <class Field>
  GC_HD Addend pick(int block, Limb index) const {
    if constexpr (FieldInWords<Field>) {
      return pick_by_scan<Addend>(shape_.entries(), index, [&](int i) { return entry(block, i); });
    } else {
      const auto entry_at = [&](int i) { return entry(block, i).template get<LimbsOf<Addend>>(); };
      return unflatten<Addend>(pick_by_shuffle<LimbsOf<Addend>::kLimbs>(shape_.entries(), index, entry_at));
    }
  }

 private:
  Quad* quads_;
  CombShape shape_;
};

/// The signs under the teeth of one block, as bits.
GC_HD Limb comb_signs(const Cells& scalar, const CombShape& shape, int block, int column) {
  Limb span = scalar.bits(block * shape.block_bits() + 1, shape.block_bits());
  if (block == shape.blocks - 1) span |= 1U << (shape.block_bits() - 1);
  Limb signs = 0;
  GC_ROLLED
  for (int tooth = 0; tooth < shape.teeth; ++tooth) {
    signs |= (span >> (tooth * shape.spacing + column) & 1) << tooth;
  }
  return signs;
}

/// Needs blocks of at most 32 bits.
template <class Curve, class Addend = typename Curve::Addend>
GC_HD void run(const Curve& curve, const Comb& job, const Batch& batch, int item) {
  const CombShape& shape = job.shape;
  const Cells scalar = job.scalars.of(batch, item);
  GC_VERIFY(shape.block_bits() <= kLimbBits && job.bits <= shape.blocks * shape.block_bits());
  GC_VERIFY(scalar.has_at_most_bits(job.bits));
  const CombTable<Addend> table(job.base.within(&curve.constants).quads, shape);
  const auto addend_at = [&](int block, int column) {
    if (block == shape.blocks) {
      return choose(Mask::from_bit(scalar.limb(0)), curve.identity_addend(),
                    table.negated_base().template get<Addend>());
    }
    const Limb signs = comb_signs(scalar, shape, block, column);
    const Mask negative = ~Mask::from_bit(signs >> (shape.teeth - 1));
    const Limb index = (signs ^ negative.bits()) & (shape.entries() - 1);
    return curve.negate_if(negative, job.lookup == Lookup::vartime
                                         ? table.entry(block, index).template get<Addend>()
                                         : table.template pick<typename Curve::Field>(block, index));
  };

  auto sum = curve.identity();
  int step = 0;
  GC_ROLLED
  for (int column = shape.spacing - 1; column >= 0; --column) {
    GC_ROLLED
    for (int block = 0; block < shape.blocks + (column == 0 ? 1 : 0); ++block, ++step) {
      const Addend addend = addend_at(block, column);
      const Summands known = step < job.chord_steps ? Summands::chord : Summands::any;
      sum = step == 0 ? curve.lift(addend) : curve.add_mixed(sum, addend, known);
    }
    if (column > 0) sum = curve.twice(sum);
  }
  job.products.in_scratch(batch, item).put(sum);
}

}  // namespace gpucrypt
