// Files that we do not read, and what to do about each.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/plumbing/support/error.hpp"

namespace gpucrypt {

/// The file holds no key in a format that we read. In a folder of keys, it is skipped.
class NoKey : public JobError {
 public:
  using JobError::JobError;
};

/// Names the format of `contents`, and the command that converts it. Quotes nothing from them.
std::optional<std::string> explain_foreign_format(std::string_view contents);

}  // namespace gpucrypt
