#include "core/points/ecmul.hpp"
#include "cli/batch.hpp"
#include "cli/curve_options.hpp"

namespace gpucrypt::cli {
namespace {

/// Bytes as in a record's `point`, or "X,Y"; on a Montgomery curve, "X,".
AffinePoint parse_point(const Curve& curve, std::string_view text, Encoding encoding) {
  const PointBytes layout(curve);
  std::vector<Byte> packed(layout.packed_bytes());
  Record record(encoding);
  if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
    record.set(Field::x, {Value::Kind::bare, text.substr(0, comma)});
    record.set(Field::y, {Value::Kind::bare, text.substr(comma + 1)});
    pack_coordinates(curve, layout, record, Field::x, Field::y, packed);
  } else {
    record.set(Field::point, {Value::Kind::bare, text});
    layout.pack(record.bytes(Field::point), "point", packed);
  }
  AffinePoint point;
  require_valid_point(curve, layout.unpack(packed, point), "point");
  return point;
}

AffinePoint chosen_base(const Curve& curve, const Arguments& arguments) {
  if (!arguments.has("point")) return curve.generator;
  try {
    return parse_point(curve, arguments.text("point"), input_encoding(arguments));
  } catch (const ItemError& error) {
    throw JobError(std::string("cannot use --point; ") + error.what());
  }
}

}  // namespace

Command ecmul_command() {
  return {.name = "ecmul",
          .summary = "Multiply points of an elliptic curve",
          .details =
              "Records: scalar (or a bare value), and x and y, or point; with neither, --point or the\n"
              "generator. Results: x and y, or point, or infinity. Scalars are never clamped. On a\n"
              "Montgomery curve, points are x alone.",
          .example = "seq 1 1000 | gpucrypt ecmul --curve P-256 --kernel comb",
          .options = {curve_option(),
                      {.name = "point",
                       .kind = Kind::value,
                       .help = "The point for records without one: bytes as --encoding says, or X,Y",
                       .placeholder = "POINT"},
                      point_format_option()},
          .make_operation = [](const Arguments& arguments) {
            const Curve curve = chosen_curve(arguments);
            return make_ecmul({.curve = curve,
                               .base = chosen_base(curve, arguments),
                               .base_only = arguments.text("kernel") == "comb",
                               .format = chosen_point_format(arguments)});
          }};
}

}  // namespace gpucrypt::cli
