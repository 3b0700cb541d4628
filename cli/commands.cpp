// The list of commands. Each is defined in its own file under commands/.
#include "cli/command.hpp"

namespace gpucrypt::cli {

const std::vector<Command>& commands() {
  static const std::vector<Command> all = {};
  return all;
}

}  // namespace gpucrypt::cli
