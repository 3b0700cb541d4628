// u P + v Q for public scalars and fixed points, from tables of tens of megabytes: one addition for each
// signed digit, and no doubling.
#pragma once

#include "kernels/curve/window.hpp"

namespace gpucrypt {

template <class Curve, class Point = typename Curve::Point>
GC_HD void run(const Curve& curve, const TableSum& job, const Batch& batch, int item) {
  using Addend = typename Curve::Addend;
  const Cells sums = job.sums.in_scratch(batch, item);
  const bool is_second_try = job.summands == Summands::any;
  if (is_second_try && !curve.f.is_zero(curve.denominator(sums.get<Point>())).reveal()) return;

  Point sum = curve.identity();
  GC_ROLLED
  for (int step = 0; step < 2 * job.digits; ++step) {
    const TableSum::Term& term = job.terms[step < job.digits ? 0 : 1];
    const int index = step < job.digits ? step : step - job.digits;
    const BoothDigit digit = BoothDigit::at(term.scalars.in_scratch(batch, item), index, job.width);
    if (digit.size == 0) continue;
    const int entry = (index << (job.width - 1)) + static_cast<int>(digit.size) - 1;
    const Addend addend =
        curve.negate_if(digit.negative, term.table.within(&curve.constants).template get<Addend>(entry));
    sum = step == 0 ? curve.lift(addend) : curve.add_mixed(sum, addend, job.summands);
  }
  sums.put(sum);
}

}  // namespace gpucrypt
