// A whole set intersection, as a subject of the survey.
#pragma once

#include "core/engine/report.hpp"

namespace gpucrypt::survey {

/// Two parties with so many integers each, who share a tenth, take all their steps in turn. Throws a JobError
/// if either gets a wrong result.
Report intersect(std::size_t items, std::string_view device, int threads);

}  // namespace gpucrypt::survey
