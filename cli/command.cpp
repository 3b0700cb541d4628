#include "cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/error.hpp"

namespace gpucrypt::cli {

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
