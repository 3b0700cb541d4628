#include "core/engine/host_limits.hpp"

#include <sys/resource.h>

#include <fstream>

#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {

// A line is ID:CONTROLLERS:PATH, with no controllers in version 2.
std::vector<std::filesystem::path> control_groups(const std::filesystem::path& root,
                                                  std::string_view controller) {
  std::vector<std::filesystem::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    std::string_view path = line;
    take_line(path, ':');
    const std::string_view controllers = take_line(path, ':');
    if (path.empty() || (!controllers.empty() && !contains(controllers, controller))) continue;
    for (std::filesystem::path group = path;; group = group.parent_path()) {
      folders.push_back(root / "sys/fs/cgroup" / controllers / group.relative_path());
      if (!group.has_relative_path()) break;
    }
  }
  return folders;
}

std::uint64_t usable_memory(const std::filesystem::path& root) {
  std::uint64_t least = UINT64_MAX;
  const auto heed = [&](std::istream& text, std::uint64_t unit) {
    if (std::uint64_t count = 0; text >> count) least = std::min(least, count * unit);
  };
  std::ifstream figures(root / "proc/meminfo");
  for (std::string word; figures >> word;) {
    if (word == "MemAvailable:") heed(figures, 1024);
  }
  for (const std::filesystem::path& group : control_groups(root, "memory")) {
    for (const char* const name : {"memory.max", "memory.limit_in_bytes"}) {
      std::ifstream limit(group / name);
      heed(limit, 1);
    }
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; ::getrlimit(resource, &limit) == 0)
      least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return least;
}

}  // namespace gpucrypt
