// rsa-encrypt and rsa-decrypt.
#pragma once

#include "core/engine/operation.hpp"
#include "core/keys/key_ring.hpp"
#include "core/rsa/encryption_padding.hpp"

namespace gpucrypt {

struct RsaCipherSettings {
  enum class Padding { oaep, pkcs1, none };

  Padding padding = Padding::oaep;
  Oaep oaep{Hash::sha256, Hash::sha256};
  SecretBytes label;  ///< For records without one.
};

/// These throw a JobError for a key of another kind, or one too short for the padding.
std::unique_ptr<Operation> make_rsa_encrypt(KeyRing keys, RsaCipherSettings settings);
std::unique_ptr<Operation> make_rsa_decrypt(KeyRing keys, RsaCipherSettings settings);

}  // namespace gpucrypt
