#include "cli/curve_options.hpp"

#include <fmt/format.h>

#include "core/curves/curve_file.hpp"

namespace gpucrypt::cli {

Option curve_option() {
  static const std::string help = fmt::format("{}, or a FILE.json", fmt::join(curve_names(), ", "));
  return {.name = "curve", .kind = Kind::curve, .help = help, .placeholder = "CURVE"};
}

Option point_format_option() {
  return {.name = "point-format",
          .kind = Kind::value,
          .help = "Results as the integers x and y, or as the bytes of a point",
          .choices = {"xy", "compressed", "uncompressed"},
          .fallback = "xy"};
}

Curve chosen_curve(const Arguments& arguments) {
  if (!arguments.has("curve")) throw JobError(fmt::format("--curve is needed: {}", curve_option().help));
  return load_curve(arguments.text("curve"));
}

PointFormat chosen_point_format(const Arguments& arguments) {
  const std::string format = arguments.text("point-format");
  if (format == "xy") return PointFormat::xy;
  return format == "compressed" ? PointFormat::compressed : PointFormat::uncompressed;
}

}  // namespace gpucrypt::cli
