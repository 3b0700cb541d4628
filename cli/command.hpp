// Commands and their options as data. The flag parser, job files, completions and the manual all read it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/command/batch_command.hpp"

namespace gpucrypt::cli {

enum ExitStatus { kSuccess = 0, kRecordFailed = 1, kJobFailed = 2 };

using Kind = Option::Kind;

/// -q and -v.
std::vector<Option> verbosity_options();

/// Starts the log afresh if there is a -q or a -v.
void set_verbosity(const Arguments& arguments);

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string details;  ///< Shown below the options, before the example.
  std::string_view example;
  std::vector<Option> options;

  /// A batch command has this, and gets the input, output and device options besides its own.
  const BatchCommand* batch = nullptr;
  /// Any other command has `run`, which returns the exit status. `keygen` has both.
  std::function<int(const Arguments&)> run;

  /// Throws a JobError for an unknown name.
  const Option& option(std::string_view option_name) const;
};

/// In the order that --help lists them.
const std::vector<Command>& commands();

/// Throws a JobError for an unknown name.
const Command& find_command(std::string_view name);

}  // namespace gpucrypt::cli
