// ecmul on ristretto255, whose elements are bytes and have no coordinates.
#pragma once

#include "core/families/points/job_scalars.hpp"

namespace gpucrypt {

/// Throws a JobError, or an ItemError for a bad --point.
std::unique_ptr<Operation> make_ristretto_mul(const Arguments& arguments);

}  // namespace gpucrypt
