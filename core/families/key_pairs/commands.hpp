// The commands that make key pairs in records.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand public_key_command();
/// The command line adds the making of one key file.
BatchCommand keygen_command();

}  // namespace gpucrypt
