// ecadd: sums of points.
#pragma once

#include "core/points/point_fields.hpp"

namespace gpucrypt {

/// Throws a JobError for a Montgomery curve.
std::unique_ptr<Operation> make_ecadd(const Curve& curve, PointFormat format);

}  // namespace gpucrypt
