// A user's own curve, from a JSON file. docs/curve-files.md describes the format.
#pragma once

#include "core/curves/curve.hpp"

namespace gpucrypt {

/// The text of a curve file. Throws a JobError, or the RecordError of a malformed integer.
Curve parse_curve(std::string_view text);

/// A file if `name_or_path` ends in ".json", and the curve then has the path for its name; else a named
/// curve. Throws a JobError.
Curve load_curve(const std::string& name_or_path);

}  // namespace gpucrypt
