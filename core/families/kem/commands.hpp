// The commands of ML-KEM and X-Wing.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand encapsulate_command();
BatchCommand decapsulate_command();

}  // namespace gpucrypt
