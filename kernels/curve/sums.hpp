// Sums of points: of two, and of one with itself for a table.
#pragma once

#include "kernels/curve/curve_base.hpp"
#include "kernels/curve/operations.hpp"

namespace gpucrypt {

template <class Curve, class Point = typename Curve::Point>
GC_HD void run(const Curve& curve, const AddPoints& add, const Batch& batch, int item) {
  const Point left = add.left.in_scratch(batch, item).get<Point>();
  const Point right = add.right.in_scratch(batch, item).get<Point>();
  add.sums.in_scratch(batch, item).put(curve.add(left, right));
}

/// Without differences, needs the points as `DecodePoints` leaves them, with a denominator of one or zero.
template <class Curve, class Point = typename Curve::Point>
GC_HD void run(const Curve& curve, const ListMultiples& list, const Batch& batch, int item) {
  Point multiple = list.points.in_scratch(batch, item).get<Point>();
  const bool adds_itself = list.differences.size == 0;
  GC_VERIFY((!adds_itself || is_level(curve, multiple)) && list.count >= 1 && list.spacing >= 1);
  const auto point = adds_itself
                         ? curve.addend(multiple, curve.f.one(), curve.f.is_zero(curve.denominator(multiple)))
                         : list.differences.in_scratch(batch, item).get<typename Curve::Addend>();
  const Cells multiples = list.multiples.in_scratch(batch, item);
  multiples.put(multiple);
  GC_ROLLED
  for (int i = 1; i <= (list.count - 1) * list.spacing; ++i) {
    multiple = curve.add_mixed(multiple, point);
    if (i % list.spacing == 0) multiples.put(multiple, i / list.spacing);
  }
}

/// Each sum multiplies Z by its run. On the way back, each multiple catches up with the runs after it.
template <class Curve, class Affine = typename Curve::Affine>
GC_HD void run(const Curve& curve, const ListOverOneZ& list, const Batch& batch, int item) {
  using Element = typename Curve::Element;
  const Cells multiples = list.multiples.in_scratch(batch, item);
  const Cells runs = list.stash.in_scratch(batch, item);
  const auto point = list.points.in_scratch(batch, item).get<typename Curve::Point>();
  GC_VERIFY(is_level(curve, point) && list.count >= 1);
  const auto doubled = curve.twice(point);
  typename Curve::Chord line{{doubled.x, doubled.y}, curve.scaled({point.x, point.y}, doubled.z), doubled.z};
  GC_ROLLED
  for (int i = 1; i < list.count; ++i) {
    if (i > 1) line = curve.chord(line.first, line.sum);
    multiples.put(line.sum, i);
    runs.put(curve.f.tighten(line.run), i);
  }
  multiples.put(line.first, 0);

  Element factor = line.run;
  GC_ROLLED
  for (int i = list.count - 2; i > 0; --i) {
    multiples.put(curve.scaled(multiples.get<Affine>(i), factor), i);
    factor = curve.f.mul(factor, runs.get<Element>(i));
  }
  runs.put(factor);
}

}  // namespace gpucrypt
