#include "core/families/points/subgroup_guard.hpp"

#include <fmt/format.h>

#include "core/parameters/curves/curve_checks.hpp"
#include "core/parameters/curves/group_law.hpp"

namespace gpucrypt {
namespace {

[[noreturn]] void refuse_point(std::string_view fields, std::string_view fault) {
  throw ItemError(ErrorCode::bad_point,
                  fmt::format("{}: {}, so its product would show bits of the job's scalar", fields, fault));
}

}  // namespace

// A clamped scalar has no low bits to show.
SubgroupGuard::SubgroupGuard(const Curve& curve, const ScalarSource& scalars) : curve_(curve) {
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
  for (const Integer& x : all) to_little_endian(x, small_orders_.emplace_back(curve.field_bytes()));
}

void SubgroupGuard::judge_first_round(const Outcome& outcome, std::string_view fields) const {
  const PointBytes layout(curve_);
  const bool is_neutral =
      curve_.form != Curve::Form::edwards
          ? outcome.status == point_status::at_infinity
          : outcome.status == Status::ok && from_little_endian(layout.coordinate(outcome.output, 1)) == 1;
  if (!is_neutral) refuse_point(fields, "not in the subgroup of the generator");
}

void SubgroupGuard::judge_x25519(ByteView packed, std::string_view fields) const {
  for (const SecretBytes& x : small_orders_) {
    if (as_text(packed).starts_with(as_text(x))) refuse_point(fields, "of small order");
  }
}

}  // namespace gpucrypt
