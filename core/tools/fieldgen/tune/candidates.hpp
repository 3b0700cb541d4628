// Which layouts, and which splits of their convolution, --tune tries.
#pragma once

#include "core/tools/fieldgen/field.hpp"

namespace gpucrypt::fieldgen {

/// Proved fields for what `request` leaves open, no two alike. Throws a JobError if there is none.
std::vector<Field> candidates(const Request& request);

}  // namespace gpucrypt::fieldgen
