// The options of the commands that take a curve or write points.
#pragma once

#include "cli/command.hpp"
#include "core/points/point_fields.hpp"

namespace gpucrypt::cli {

Option curve_option();
Option point_format_option();

/// Throws a JobError, also if there is no --curve.
Curve chosen_curve(const Arguments& arguments);

PointFormat chosen_point_format(const Arguments& arguments);

}  // namespace gpucrypt::cli
