// A key of any kind, parsed and checked.
#pragma once

#include <string>
#include <variant>

#include "core/keys/curve_key.hpp"
#include "core/keys/rsa_key.hpp"

namespace gpucrypt {

using KeyMaterial = std::variant<RsaPublicKey, RsaPrivateKey, CurveKey>;

struct Key {
  std::string name;    ///< What a record's `key` field says: the file's stem, or a JWK's kid.
  std::string source;  ///< The file, for messages.
  KeyMaterial material;

  std::string jwk_id;         ///< A JWK's `kid`, if it has one.
  std::string jwk_algorithm;  ///< A JWK's `alg`, if it has one.
  bool pss_only = false;      ///< The file's algorithm is RSASSA-PSS.

  bool is_private() const;
  bool is_rsa() const { return !std::holds_alternative<CurveKey>(material); }

  /// "RSA-2048", or the curve.
  std::string type() const;

  /// These throw a JobError that says what the key is instead.
  const RsaPublicKey& rsa_public() const;
  const RsaPrivateKey& rsa_private() const;
  const CurveKey& curve_public() const;
  const CurveKey& curve_private() const;

  /// Throws a JobError that says what the key is, and that the job needs `wanted`.
  [[noreturn]] void refuse(std::string_view wanted) const;

  /// SHA-256 of the public key's SubjectPublicKeyInfo, in hex.
  std::string fingerprint() const;
};

}  // namespace gpucrypt
