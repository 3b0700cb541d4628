// The commands of HPKE.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt::hpke {

BatchCommand seal_command();
BatchCommand open_command();

}  // namespace gpucrypt::hpke
