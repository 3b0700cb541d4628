// A field's layout, bounds and costs as JSON.
#pragma once

#include <string>

#include "core/tools/fieldgen/tune/tune.hpp"

namespace gpucrypt::fieldgen {

/// One line. `ranking` may be null.
std::string describe_as_json(const Field& field, const Request& request, const Ranking* ranking);

}  // namespace gpucrypt::fieldgen
