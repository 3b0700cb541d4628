// The commands of HPKE.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand hpke_seal_command();
BatchCommand hpke_open_command();

}  // namespace gpucrypt
