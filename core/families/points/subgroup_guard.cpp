#include "core/families/points/subgroup_guard.hpp"

#include "core/parameters/curves/curve_checks.hpp"
#include "core/parameters/curves/group_law.hpp"

namespace gpucrypt {

// A clamped scalar has no low bits to show.
SubgroupGuard::SubgroupGuard(const Curve& curve, const ScalarSource& scalars) {
  if (!scalars.is_shared() || scalars.is_clamped()) return;
  if (!curve.takes_twist()) {
    if (curve.order != 0 && !generator_spans_curve(curve))
      times_order_.emplace(curve, ScalarSource::of_job(curve, curve.order));
    return;
  }

  // The order of the point with x = 6 is eight times the generator's, and -1 has order four on the twist.
  const AffinePoint of_order_8 = multiply_point(curve, curve.order, {6, 0}).value();
  std::vector<Integer> all = {curve.p - 1};
  for (int multiple = 1; multiple <= 4; ++multiple)
    all.push_back(multiply_point(curve, multiple, of_order_8).value().x);
  for (const Integer& x : all) to_little_endian(x, extend(small_orders_, curve.field_bytes()));
}

}  // namespace gpucrypt
