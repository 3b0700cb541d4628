// Commands and their options as data. The flag parser, job files, completions and the manual all read it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"

namespace gpucrypt {
class Operation;
}

namespace gpucrypt::cli {

enum ExitStatus { kSuccess = 0, kRecordFailed = 1, kJobFailed = 2 };

struct Option {
  enum class Kind {
    flag,
    value,
    path,           ///< Relative to the job file, in one.
    paths,          ///< The same, and may be repeated.
    curve,          ///< A curve's name, or a path.
    value_or_file,  ///< A path after "@".
    source,         ///< A path after "file:".
  };

  std::string_view name;  ///< The long flag without its dashes, or the name of a positional argument.
  Kind kind;
  std::string_view help;
  std::string_view placeholder;  ///< "FILE", "N"; where there are choices, they are shown instead.
  std::vector<std::string_view> choices;
  std::string_view fallback;  ///< The default, if it is a constant.
  char letter = 0;
  bool positional = false;
  bool required = false;

  /// Where in `value` a path starts, if it names a file.
  std::optional<std::size_t> path_start(std::string_view value) const;

  /// As --help and the man page show them.
  std::string value_name() const;
  std::string help_with_default() const;
};

using Kind = Option::Kind;

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists);

/// -q and -v.
std::vector<Option> verbosity_options();

/// Starts the log afresh if there is a -q or a -v.
void set_verbosity(const Arguments& arguments);

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view details;  ///< Shown below the options, before the example.
  std::string_view example;
  std::vector<Option> options;

  /// A batch command has `make_operation`, and gets the input, output and device options besides its own.
  std::function<std::unique_ptr<Operation>(const Arguments&)> make_operation;

  /// Any other command has `run`, which returns the exit status.
  std::function<int(const Arguments&)> run;

  /// Throws a JobError for an unknown name.
  const Option& option(std::string_view option_name) const;
};

/// In the order that --help lists them.
const std::vector<Command>& commands();

/// Throws a JobError for an unknown name.
const Command& find_command(std::string_view name);

/// Sets the defaults of `command`'s options, and throws a JobError for a value outside its choices.
void apply_option_rules(const Command& command, Arguments& arguments);

}  // namespace gpucrypt::cli
