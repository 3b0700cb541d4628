#include "core/families/points/point_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/parameters/curves/curve_file.hpp"
#include "core/parameters/curves/ristretto.hpp"

namespace gpucrypt {

namespace {

constexpr ResultField kXResult{.name = "x", .type = Type::integer, .padded = true};
constexpr ResultField kYResult{.name = "y", .type = Type::integer, .padded = true};
constexpr ResultField kInfinityResult{"infinity", Type::marker, 1};

}  // namespace

Option curve_option() {
  static const auto* const help =
      new std::string(fmt::format("{}, or a FILE.json", fmt::join(curve_names(), ", ")));
  return {.name = "curve", .kind = Option::Kind::curve, .help = *help, .placeholder = "CURVE"};
}

Curve chosen_curve(const Arguments& arguments) {
  if (!arguments.has("curve")) throw JobError(fmt::format("--curve is needed: {}", curve_option().help));
  if (ristretto::is_named(arguments.text("curve"))) throw JobError("only ecmul takes --curve ristretto255");
  return load_curve(arguments.text("curve"));
}

Option point_format_option() {
  return {
      .name = "point-format",
      .kind = Option::Kind::value,
      .help = "Results as the integers x and y, or as the bytes of a point; binary output takes compressed",
      .choices = {"xy", "compressed", "uncompressed"},
      .fallback = "xy",
      .binary_fallback = "compressed"};
}

PointFormat chosen_point_format(const Arguments& arguments) {
  const std::string format = arguments.text("point-format");
  if (format == "xy") return PointFormat::xy;
  return format == "compressed" ? PointFormat::compressed : PointFormat::uncompressed;
}

void pack_coordinates(const Curve& curve, const PointBytes& layout, const Item& item, const Field& x,
                      const Field& y, ByteSpan packed) {
  layout.pack_coordinate(item.integer(x), 0, x.name, packed);
  if (curve.form != Curve::Form::montgomery) layout.pack_coordinate(item.integer(y), 1, y.name, packed);
}

void require_valid_point(const Curve& curve, Status status, std::string_view fields) {
  if (status == point_status::out_of_range) throw coordinate_out_of_range(fields);
  if (status == point_status::off_curve) {
    throw ItemError(ErrorCode::bad_point, fmt::format("{}: not a point of {}", fields, curve.name));
  }
}

std::vector<ResultField> PointResults::all() { return {kXResult, kYResult, kPointResult, kInfinityResult}; }

PointResults::PointResults(const Curve& curve, PointFormat format)
    : curve_(curve), layout_(curve), format_(format) {
  if (format == PointFormat::xy) {
    fields_.push_back(kXResult.of_width(curve.field_bytes()));
    if (curve.form != Curve::Form::montgomery) fields_.push_back(kYResult.of_width(curve.field_bytes()));
  } else {
    fields_.push_back(kPointResult.of_width(layout_.exchanged_bytes(format == PointFormat::compressed)));
    fields_.back().zeros_mean_absent =
        curve.form == Curve::Form::weierstrass;  // SEC1 starts infinity with a zero.
  }
  if (curve.form != Curve::Form::edwards) fields_.push_back(kInfinityResult);
}

void PointResults::set(const Outcome& outcome, Answers& answers) const {
  if (outcome.status != Status::ok) {
    if (curve_.form != Curve::Form::edwards) return answers.set_byte(fields_.size() - 1, 1);
    // "infinity" stands for the identity, which this is not.
    throw ItemError(ErrorCode::out_of_range,
                    "result: a point of order two or four that has no affine coordinates on this curve");
  }
  const std::size_t width = fields_.front().width;
  if (format_ != PointFormat::xy)
    return layout_.exchange(outcome.output, format_ == PointFormat::compressed, answers.add(0, width));
  answers.set_integer(0, layout_.coordinate(outcome.output, 0), width);
  if (curve_.form != Curve::Form::montgomery)
    answers.set_integer(1, layout_.coordinate(outcome.output, 1), width);
}

std::string identity_of(const Curve& curve) {
  std::string identity = std::to_string(static_cast<int>(curve.form));
  for (const Integer& value :
       {curve.p, curve.a, curve.b, curve.generator.x, curve.generator.y, curve.order}) {
    identity += ' ' + value.get_str(16);
  }
  return identity;
}

}  // namespace gpucrypt
