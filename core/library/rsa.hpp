// RSA on the CPU, by OpenSSL.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/keys/rsa_key.hpp"

namespace gpucrypt {

std::unique_ptr<Routine> make_rsa_public_routine(const RsaPublicKey& key);
std::unique_ptr<Routine> make_rsa_private_routine(const RsaPrivateKey& key);

}  // namespace gpucrypt
