// How many whole results a partial file of lines or rows holds.
#pragma once

#include "core/plumbing/files/file.hpp"

namespace gpucrypt {

struct WholeResults {
  std::uint64_t count = 0;
  std::uint64_t end = 0;  ///< In the file.
};

/// Counts up to `most` from the end of `header` on: rows if there is a `separator`, and else lines. Stops at
/// one that is cut short, was lost in a power cut, or has other cells than the header.
WholeResults measure_text(const File& file, std::string_view header, std::optional<char> separator,
                          std::uint64_t most);

}  // namespace gpucrypt
