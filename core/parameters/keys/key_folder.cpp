#include "core/parameters/keys/key_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/plumbing/files/output_path.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {

std::vector<std::string> key_files_in(const std::string& folder) {
  std::error_code error;
  std::vector<std::string> files;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, error)) {
    std::error_code broken_link;
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (!is_hidden && !is_unfinished_output(entry.path()) && entry.is_regular_file(broken_link))
      files.push_back(entry.path());
  }
  if (error)
    throw JobError(fmt::format("cannot read the key folder {}: {}", printable(folder), error.message()));
  std::ranges::sort(files);
  return files;
}

}  // namespace gpucrypt
