// A key of any kind, parsed and checked.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "core/keys/rsa_key.hpp"

namespace gpucrypt {

/// A key on a named curve.
struct CurveKey {
  std::string curve;  ///< As the contract spells it: "P-256", "secp256k1", "X25519", "Ed25519".

  /// SEC1 uncompressed, or the 32 bytes of RFC 7748 or RFC 8032. Derived from the private part if there is
  /// one.
  std::vector<Byte> public_key;

  /// The scalar, big-endian at the order's width; or the 32 bytes of RFC 7748 or RFC 8032. Empty if public.
  SecretBytes private_key;
};

struct Key {
  std::string name;    ///< What a record's `key` field says: the file's stem, or a JWK's kid.
  std::string source;  ///< The file, for messages.
  std::variant<RsaPublicKey, RsaPrivateKey, CurveKey> material;

  /// These throw a JobError that says what the key is instead.
  const RsaPublicKey& rsa_public() const;
  const RsaPrivateKey& rsa_private() const;

  /// SHA-256 of the public key's SubjectPublicKeyInfo, in hex.
  std::string fingerprint() const;
};

}  // namespace gpucrypt
