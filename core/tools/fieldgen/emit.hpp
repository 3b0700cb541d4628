// A proved field as source code.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/tools/fieldgen/field.hpp"

namespace gpucrypt::fieldgen {

/// Indexed by Target.
inline constexpr std::array<std::string_view, 3> kTargetNames = {"c", "cuda", "armv6"};

inline std::string_view name_of(Target target) { return kTargetNames[static_cast<int>(target)]; }

/// A whole file, whose functions are `name`_mul and so on. Equal arguments give equal text.
std::string emit(const Field& field, Target target, std::string_view name);

}  // namespace gpucrypt::fieldgen
