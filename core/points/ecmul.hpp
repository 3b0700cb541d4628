// ecmul: multiples of points.
#pragma once

#include "core/points/point_fields.hpp"

namespace gpucrypt {

struct EcMulSettings {
  Curve curve;
  AffinePoint base;  ///< On the curve; for records without a point.
  bool base_only;    ///< A record with another point fails, as the comb cannot serve it.
  PointFormat format;
};

std::unique_ptr<Operation> make_ecmul(EcMulSettings settings);

}  // namespace gpucrypt
