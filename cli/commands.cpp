// The list of commands. Each is defined in its own file under commands/.
#include "cli/command.hpp"

namespace gpucrypt::cli {

Command fieldgen_command();
Command key_info_command();

const std::vector<Command>& commands() {
  static const std::vector<Command> all = {key_info_command(), fieldgen_command()};
  return all;
}

}  // namespace gpucrypt::cli
