// The Montgomery ladder: one addition and one doubling for every bit, in constant time.
#pragma once

#include "kernels/curve/blinding.hpp"
#include "kernels/curve/curve_base.hpp"
#include "kernels/curve/operations.hpp"

namespace gpucrypt {

/// Keeps m P and (m + 1) P, for the bits m so far. A set bit doubles the higher and a clear bit the lower,
/// and the other becomes their sum; so the one to double next is the last sum whenever the bit changes.
template <class Point, class Rung>
GC_HD Point climb(Point doubled, Point sum, const Cells& scalar, int bits, Rung rung) {
  Mask previous = Mask::from_bit(0);
  GC_ROLLED
  for (unsigned i = bits; i-- > 0;) {
    const Mask bit = Mask::from_bit(scalar.limb(i / kLimbBits) >> i % kLimbBits);
    rung(doubled, sum, bit ^ previous);
    previous = bit;
  }
  return choose(previous, sum, doubled);
}

/// Needs the base as `DecodePoints` leaves it.
template <class Curve, class Point = typename Curve::Point>
GC_HD void run(const Curve& curve, const Ladder& job, const Batch& batch, int item) {
  const Cells scalar = job.scalars.of(batch, item);
  const Point base = job.base.in_scratch(batch, item).get<Point>();
  GC_VERIFY(scalar.has_at_most_bits(job.bits));
  GC_VERIFY(is_level(curve, base));
  const Point blinded = curve.rescaled(base, draw_blind(curve.f, batch, item, job.blind_bits));
  Point product =
      climb(curve.identity(), blinded, scalar, job.bits, [&](Point& doubled, Point& sum, Mask swap) {
        if constexpr (HasGroupLaw<Curve>) {
          const Point to_double = choose(swap, sum, doubled);
          sum = curve.add(doubled, sum);
          doubled = curve.twice(to_double);
        } else {
          curve.rung(doubled, sum, swap, base.x);
        }
      });
  if constexpr (!HasGroupLaw<Curve>) {
    // The point with x = 0 has order two, and is the one difference that `rung` cannot take.
    const Point small = choose(Mask::from_bit(scalar.limb(0)), curve.from_affine({}), curve.identity());
    product = choose(curve.f.is_zero(base.x), small, product);
  }
  job.products.in_scratch(batch, item).put(product);
}

}  // namespace gpucrypt
