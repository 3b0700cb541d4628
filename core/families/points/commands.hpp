// The commands on points of elliptic curves.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand ecmul_command();
BatchCommand ecadd_command();
BatchCommand ecdh_command();

}  // namespace gpucrypt
