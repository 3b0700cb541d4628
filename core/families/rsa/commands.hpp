// The commands of RSA encryption.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

BatchCommand rsa_decrypt_command();
BatchCommand rsa_encrypt_command();

}  // namespace gpucrypt
