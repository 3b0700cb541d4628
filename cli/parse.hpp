// From the command line to a command and its arguments.
#pragma once

#include <optional>

#include "cli/command.hpp"

namespace gpucrypt::cli {

struct Invocation {
  const Command* command;
  Arguments arguments;
};

/// Empty once --help or --version has been answered. Throws a JobError for wrong usage.
std::optional<Invocation> parse_command_line(int argc, const char* const* argv);

}  // namespace gpucrypt::cli
