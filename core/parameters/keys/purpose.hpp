// What a job does with its keys, and whether a key is able and meant to do it.
#pragma once

#include <string>
#include <string_view>

#include "core/parameters/keys/key.hpp"

namespace gpucrypt {

enum class KeyPurpose {
  sign,
  verify,
  encrypt,  ///< With RSA.
  decrypt,
  agree,
  paillier_encrypt,
  paillier_decrypt,
  encapsulate,
  decapsulate,
  seal,  ///< With HPKE.
  open,
  wrap,  ///< With RSA or HPKE.
  unwrap,
};

inline bool needs_paillier_key(KeyPurpose purpose) {
  return purpose == KeyPurpose::paillier_encrypt || purpose == KeyPurpose::paillier_decrypt;
}

inline bool needs_private_key(KeyPurpose purpose) {
  using enum KeyPurpose;
  return purpose != verify && purpose != encrypt && purpose != paillier_encrypt && purpose != encapsulate &&
         purpose != seal && purpose != wrap;
}

/// For a message, after "to" or "cannot".
std::string_view verb_of(KeyPurpose purpose);

/// True for the types that HPKE has a KEM for.
bool is_hpke_key(const Key& key);

/// True if the key is of a kind that does this, and is private where it must be.
bool can_serve(const Key& key, KeyPurpose purpose);

/// Which of a JWK's `use`, `key_ops` and `alg` speaks against `purpose`, as in `"use" is "enc"`. Empty if
/// none does.
std::string objection_to(const Key& key, KeyPurpose purpose);

}  // namespace gpucrypt
