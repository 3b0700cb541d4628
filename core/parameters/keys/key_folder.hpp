// A folder of key files.
#pragma once

#include <string>
#include <vector>

namespace gpucrypt {

/// Its regular files, in the order of their names, without hidden ones and unfinished outputs. Throws a
/// JobError.
std::vector<std::string> key_files_in(const std::string& folder);

}  // namespace gpucrypt
