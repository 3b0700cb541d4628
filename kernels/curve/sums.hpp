// Sums of points: of two, and of one with itself for a table.
#pragma once

#include "kernels/curve/operations.hpp"

namespace gpucrypt {

template <class Curve, class Point = typename Curve::Point>
GC_HD void run(const Curve& curve, const AddPoints& add, const Batch& batch, int item) {
  const Point left = add.left.in_scratch(batch, item).get<Point>();
  const Point right = add.right.in_scratch(batch, item).get<Point>();
  add.sums.in_scratch(batch, item).put(curve.add(left, right));
}

/// Needs the points as `DecodePoints` leaves them, with a denominator of one or zero.
template <class Curve, class Point = typename Curve::Point>
GC_HD void run(const Curve& curve, const ListMultiples& list, const Batch& batch, int item) {
  Point multiple = list.points.in_scratch(batch, item).get<Point>();
  const auto point = curve.addend(multiple, curve.f.one(), curve.f.is_zero(curve.denominator(multiple)));
  const Cells multiples = list.multiples.in_scratch(batch, item);
  multiples.put(multiple);
  GC_ROLLED
  for (int i = 1; i <= (list.count - 1) * list.spacing; ++i) {
    multiple = curve.add_mixed(multiple, point);
    if (i % list.spacing == 0) multiples.put(multiple, i / list.spacing);
  }
}

}  // namespace gpucrypt
