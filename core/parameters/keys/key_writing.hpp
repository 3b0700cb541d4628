// Keys as the contents of files. Each text ends its last line.
#pragma once

#include <span>

#include "core/parameters/keys/key.hpp"

namespace gpucrypt {

/// PKCS#8, unencrypted.
SecretBytes private_pem(const openssl::Pkey& key);
SecretBytes private_pem(const PostQuantumType& type, ByteView seed);
/// As python-paillier's `pheutil` writes it.
SecretBytes private_json(const PaillierPrivateKey& key);

/// A SubjectPublicKeyInfo. Throws a JobError for a Paillier key, which has none.
std::string public_pem(const Key& key);
/// A JWK set, in which each key has its name as its `kid`. One Paillier key stands alone, as `pheutil` reads
/// it.
std::string public_jwks(std::span<const Key> keys);

/// RFC 7638's, with SHA-256, which many take as a key's `kid`. Not for Paillier.
std::string jwk_thumbprint(const Key& key);

}  // namespace gpucrypt
