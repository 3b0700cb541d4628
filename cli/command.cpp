#include "cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/terminal.hpp"
#include "core/curves/curve_file.hpp"
#include "core/support/error.hpp"

namespace gpucrypt::cli {

std::optional<std::size_t> Option::path_start(std::string_view value) const {
  if (kind == Kind::path || kind == Kind::paths || (kind == Kind::curve && is_curve_path(value))) return 0;
  if (kind == Kind::value_or_file && value.starts_with('@')) return 1;
  if (kind == Kind::source && value.starts_with("file:")) return value.find(':') + 1;
  return std::nullopt;
}

std::string Option::value_name() const {
  return choices.empty() ? std::string(placeholder) : fmt::format("{}", fmt::join(choices, "|"));
}

std::string Option::help_with_default() const {
  return fallback.empty() ? std::string(help) : fmt::format("{} (default: {})", help, fallback);
}

const Option& Command::option(std::string_view option_name) const {
  const auto found = std::ranges::find(options, option_name, &Option::name);
  if (found != options.end()) return *found;
  throw JobError(fmt::format("{0} has no option \"{1}\"; {2}see 'gpucrypt {0} --help'", name, option_name,
                             option_name.starts_with('-') ? "leave out the dashes, or " : ""));
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
  std::vector<Option> all;
  for (const std::vector<Option>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

std::vector<Option> verbosity_options() {
  return {{.name = "quiet", .kind = Kind::flag, .help = "Show only errors", .letter = 'q'},
          {.name = "verbose", .kind = Kind::flag, .help = "Say what is being done", .letter = 'v'}};
}

void set_verbosity(const Arguments& arguments) {
  if (arguments.has("verbose")) start_log(Verbosity::verbose);
  if (arguments.has("quiet")) start_log(Verbosity::quiet);
}

const Command& find_command(std::string_view name) {
  for (const Command& command : commands()) {
    if (command.name == name) return command;
  }
  throw JobError(fmt::format("unknown command '{}'; 'gpucrypt --help' lists them", name));
}

void apply_option_rules(const Command& command, Arguments& arguments) {
  for (const Option& option : command.options) {
    arguments.set_fallback(option.name, option.fallback);
    if (option.choices.empty() || !arguments.has(option.name)) continue;
    const std::string value = arguments.text(option.name);
    if (std::find(option.choices.begin(), option.choices.end(), value) == option.choices.end()) {
      throw JobError(fmt::format("{}{} is one of {}, not '{}'", option.positional ? "" : "--", option.name,
                                 fmt::join(option.choices, ", "), value));
    }
  }
}

}  // namespace gpucrypt::cli
