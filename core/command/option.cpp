#include "core/command/option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/parameters/curves/curve_file.hpp"

namespace gpucrypt {

std::optional<std::size_t> Option::path_start(std::string_view value) const {
  if (kind == Kind::path || kind == Kind::keys || (kind == Kind::curve && is_curve_path(value))) return 0;
  if (kind == Kind::integer && value.starts_with('@')) return 1;
  if (kind == Kind::source && value.starts_with("file:")) return value.find(':') + 1;
  return std::nullopt;
}

std::string Option::value_name() const {
  return choices.empty() ? std::string(placeholder) : fmt::format("{}", fmt::join(choices, "|"));
}

std::string Option::help_with_default() const {
  return fallback.empty() ? std::string(help) : fmt::format("{} (default: {})", help, fallback);
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
  std::vector<Option> all;
  for (const std::vector<Option>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

}  // namespace gpucrypt
