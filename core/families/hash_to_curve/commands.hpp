// The command that hashes messages to points.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand hash_to_curve_command();

}  // namespace gpucrypt
