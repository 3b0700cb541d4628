// The commands of Paillier's scheme.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand paillier_command();

}  // namespace gpucrypt
