// The commands on long integers.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand modexp_command();
BatchCommand bigint_command();

}  // namespace gpucrypt
