// Signed fixed windows: w doublings and one addition for every w bits, whatever the scalar.
#pragma once

#include "kernels/bignum/scan.hpp"
#include "kernels/curve/blinding.hpp"
#include "kernels/curve/curve_base.hpp"
#include "kernels/curve/operations.hpp"
#include "kernels/target/pace.hpp"

namespace gpucrypt {

/// Booth's digit: a window, less 2^w if its top bit is set, plus the top bit of the window below. What one
/// digit takes away the next gives back, so the digits add up to the scalar read as two's complement.
struct BoothDigit {
  Mask negative;
  Limb size;  ///< From 0 to 2^(w - 1).

  GC_HD static BoothDigit at(const Cells& scalar, int index, int width) {
    const Limb bits = scalar.bits(index * width - 1, width + 1);
    const Mask negative = Mask::from_bit(bits >> width);
    const Limb rounded = (bits + 1) >> 1;
    return {negative, select(negative, (1U << width) - rounded, rounded)};
  }
};

/// Returns `size` times the table's point. In constant time, it reads every entry.
template <class Curve, class Addend = typename Curve::Addend>
GC_HD Addend multiple_from_table(const Curve& curve, const Cells& table, const Window& job, Limb size) {
  GC_VERIFY(size <= 1U << (job.width - 1));
  Addend picked = curve.identity_addend();
  if (job.lookup == Lookup::vartime) return size == 0 ? picked : table.get<Addend>(size - 1);
  if constexpr (FieldInWords<typename Curve::Field>) {
    const auto entry_at = [&](int i) { return table.part(i, kQuadsIn<Addend>); };
    return choose(Mask::zero(size), picked, pick_by_scan<Addend>(1 << (job.width - 1), size - 1, entry_at));
  } else {
    GC_UNROLL_TWICE
    for (int i = 0; i < 1 << (job.width - 1); ++i) {
      picked = choose(Mask::equal(i + 1, size), table.get<Addend>(i), picked);
    }
    return picked;
  }
}

/// A Weierstrass sum forgets its blind while it is the identity, so it gets that again for each digit in so
/// many leading bits. A scalar of full length has a set bit among those.
inline constexpr int kBlindedLeadingBits = 32;

/// Two scalars k1 and k2 give k1 P + k2 endomorphism(P), and share their doublings.
template <class Curve>
GC_HD void run(const Curve& curve, const Window& job, const Batch& batch, int item) {
  const Cells scalars = job.scalars.of(batch, item);
  GC_VERIFY(job.scalars_per_item == 1 ? scalars.has_at_most_bits(job.bits)
                                      : job.scalars_per_item == 2 && HasEndomorphism<Curve>);
  const Cells table = job.base.in_scratch(batch, item);
  const int scalar_size = scalars.size / job.scalars_per_item;
  const int top = job.bits / job.width;
  const Cells product = job.products.in_scratch(batch, item);
  if (job.blind_bits != 0) product.put(draw_blind(curve.f, batch, item, job.blind_bits));

  auto sum = curve.identity();
  GC_ROLLED
  for (int index = top; index >= 0; --index) {
    keep_pace();
    const Summands known = index < job.careful_digits ? Summands::any : Summands::chord_or_identity;
    GC_ROLLED
    for (int half = 0; half < job.scalars_per_item; ++half) {
      const BoothDigit digit = BoothDigit::at(scalars.part(half, scalar_size), index, job.width);
      auto addend = curve.negate_if(digit.negative, multiple_from_table(curve, table, job, digit.size));
      if constexpr (HasEndomorphism<Curve>) {
        if (half == 1) addend = curve.endomorphism(addend);
      }
      const Use use = index > 0 && half == job.scalars_per_item - 1 ? Use::doubling : Use::any;
      sum = index == top && half == 0 ? curve.lift(addend) : curve.add_mixed(sum, addend, known, use);
    }
    if (job.blind_bits != 0 && (top - index) * job.width <= kBlindedLeadingBits)
      sum = curve.rescaled(sum, product.get<typename Curve::Element>());
    if (index > 0) sum = curve.twice(sum, job.width);
  }
  if constexpr (HasEndomorphism<Curve>) {
    sum.z = curve.f.mul(sum.z, job.table_z.in_scratch(batch, item).get<typename Curve::Element>());
  }
  product.put(sum);
}

}  // namespace gpucrypt
