// --count N, which stands for N empty records, so that a job has no input.
#pragma once

#include "core/command/arguments.hpp"

namespace gpucrypt {

inline constexpr std::string_view kCountOption = "count";

inline Option count_option(std::string_view help) {
  return {.name = kCountOption,
          .kind = Option::Kind::value,
          .help = help,
          .placeholder = "N",
          .has_common_name = true};
}

/// Empty without that option. Throws a JobError.
inline std::optional<std::size_t> item_count(const Arguments& arguments) {
  constexpr long kMost = 1'000'000'000'000;
  return arguments.number(kCountOption, 0, kMost);
}

}  // namespace gpucrypt
