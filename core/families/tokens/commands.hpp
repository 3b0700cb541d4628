// The commands that make and check JSON Web Tokens.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand jwt_sign_command();
BatchCommand jwt_verify_command();

}  // namespace gpucrypt
