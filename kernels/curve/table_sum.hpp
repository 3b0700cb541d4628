// u P + v Q for public scalars and fixed points, from tables of tens of megabytes: one addition for each
// signed digit, and no doubling. A Weierstrass curve takes each for a chord, and adds again with care if one
// was not.
#pragma once

#include "kernels/curve/window.hpp"

namespace gpucrypt {

/// Calls `add(addend, is_first)` for each digit that is not zero. Only the lowest digit can be first.
template <class Curve, class Add>
GC_HD void for_each_addend(const Curve& curve, const TableSum& job, const Batch& batch, int item, Add add) {
  GC_ROLLED
  for (int step = 0; step < 2 * job.digits; ++step) {
    const TableSum::Term& term = job.terms[step < job.digits ? 0 : 1];
    const int index = step < job.digits ? step : step - job.digits;
    BoothDigit digit = BoothDigit::at(term.scalars.in_scratch(batch, item), index, job.width);
    if (index == job.digits - 1 && digit.negative.reveal())
      digit = {~digit.negative, (1U << job.width) - digit.size};
    if (digit.size == 0) continue;
    const int entry = (index << (job.width - 1)) + static_cast<int>(digit.size) - 1;
    const auto addend = term.table.within(&curve.constants).template get<typename Curve::Addend>(entry);
    add(curve.negate_if(digit.negative, addend), step == 0);
  }
}

template <class Curve, class Point = typename Curve::Point>
GC_HD void run(const Curve& curve, const TableSum& job, const Batch& batch, int item) {
  using Addend = typename Curve::Addend;
  const Cells sums = job.sums.in_scratch(batch, item);
  if constexpr (requires { typename Curve::ChordSum; }) {
    typename Curve::ChordSum chords{};
    for_each_addend(curve, job, batch, item, [&](const Addend& addend, bool is_first) {
      chords = is_first ? curve.first_summand(addend) : curve.add_chord(chords, addend);
    });
    if (!curve.f.is_zero(chords.zz).reveal()) return sums.put(curve.as_point(chords));
  }

  Point sum = curve.identity();
  for_each_addend(curve, job, batch, item, [&](const Addend& addend, bool is_first) {
    sum = is_first ? curve.lift(addend) : curve.add_mixed(sum, addend, Summands::any);
  });
  sums.put(sum);
}

}  // namespace gpucrypt
