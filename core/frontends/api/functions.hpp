// The batch commands as the library's functions: their names, their keywords, and messages in those terms.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

struct Function {
  std::string name;  ///< "rsa_decrypt", "bigint_modmul".
  const BatchCommand* command;
  /// The positional option that the name settles, and its value; empty if there is none.
  std::string_view settled_option;
  std::string_view settled_value;
  std::vector<Option> options;

  /// Null if it has none of that keyword.
  const Option* option(std::string_view keyword) const;
  const Field* field(std::string_view keyword) const;

  /// Calls each option by its keyword, and leaves out hints about flags that only the command line has.
  std::string reword(std::string_view message) const;
};

/// With underscores for hyphens and spaces.
std::string keyword_of(std::string_view name);
/// Its name, but for `key_name`: the keyword `key` takes the keys themselves.
std::string keyword_of(const Field& field);

/// Throws a JobError for an unknown name.
const Function& find_function(std::string_view name);

/// What `gpucrypt_commands` returns.
const std::string& describe_functions();

}  // namespace gpucrypt
