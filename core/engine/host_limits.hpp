// What the system lets this process take. `root` is "/".
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace gpucrypt {

/// The folders of its control groups that may have `controller`, with those of all their ancestors, whose
/// limits hold too.
std::vector<std::filesystem::path> control_groups(const std::filesystem::path& root,
                                                  std::string_view controller);

/// The least of the memory that is free, and of the limits of its control groups and of the process.
std::uint64_t usable_memory(const std::filesystem::path& root = "/");

}  // namespace gpucrypt
