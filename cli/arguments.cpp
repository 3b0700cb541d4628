#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/support/error.hpp"

namespace gpucrypt::cli {

void Arguments::add(std::string_view name, std::string value) {
  given_[std::string(name)].push_back(std::move(value));
}

void Arguments::set_fallback(std::string_view name, std::string_view value) {
  fallbacks_[std::string(name)] = value;
}

std::string Arguments::text(std::string_view name) const {
  if (const auto found = given_.find(name); found != given_.end()) return found->second.back();
  const auto found = fallbacks_.find(name);
  return found != fallbacks_.end() ? found->second : "";
}

std::vector<std::string> Arguments::all(std::string_view name) const {
  const auto found = given_.find(name);
  return found != given_.end() ? found->second : std::vector<std::string>{};
}

std::optional<long> Arguments::number(std::string_view name, long least, long most) const {
  const std::string digits = text(name);
  if (digits.empty() && !has(name)) return std::nullopt;
  long value = 0;
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || value < least || value > most) {
    throw JobError(
        fmt::format("--{} takes a whole number from {} to {}, not '{}'", name, least, most, digits));
  }
  return value;
}

}  // namespace gpucrypt::cli
