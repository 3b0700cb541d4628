// The command that moves ciphertexts from one key to another.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand rewrap_command();

}  // namespace gpucrypt
