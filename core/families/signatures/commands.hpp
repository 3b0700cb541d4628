// The commands that make and check signatures.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand sign_command();
BatchCommand verify_command();
BatchCommand recover_command();

}  // namespace gpucrypt
