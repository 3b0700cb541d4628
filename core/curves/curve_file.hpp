// A user's own curve, from a JSON file. docs/curves.md describes the format.
#pragma once

#include "core/curves/curve.hpp"

namespace gpucrypt {

/// A file if `name_or_path` ends in ".json", and the curve then has the path for its name; else a named
/// curve. Throws a JobError.
Curve load_curve(const std::string& name_or_path);

}  // namespace gpucrypt
