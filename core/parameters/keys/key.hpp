// A key of any kind, parsed and checked.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/parameters/keys/curve_key.hpp"
#include "core/parameters/keys/paillier_key.hpp"
#include "core/parameters/keys/post_quantum_key.hpp"
#include "core/parameters/keys/rsa_key.hpp"
#include "core/plumbing/support/hash.hpp"

namespace gpucrypt {

/// Of the modulus, for RSA and Paillier.
inline constexpr int kLeastSafeKeyBits = 2048;

using KeyMaterial = std::variant<RsaPublicKey, RsaPrivateKey, CurveKey, PaillierPublicKey, PaillierPrivateKey,
                                 PostQuantumKey>;

/// What an RSASSA-PSS key demands of its signatures (RFC 4055, section 3.1). The defaults are the RFC's.
struct PssLimits {
  Hash hash = Hash::sha1;
  Hash mask_hash = Hash::sha1;  ///< MGF1's, which need not be `hash`.
  std::size_t min_salt_bytes = 20;
};

struct Key {
  std::string name;    ///< What a record's `key` field says: the file's stem, or a JWK's kid.
  std::string source;  ///< The file, for messages.
  KeyMaterial material;

  std::string jwk_id;                       ///< A JWK's `kid`, if it has one.
  std::string jwk_algorithm;                ///< A JWK's `alg`, if it has one.
  std::string jwk_use;                      ///< A JWK's `use`, if it has one.
  std::vector<std::string> jwk_operations;  ///< A JWK's `key_ops`, if it has any.
  bool in_set = false;                      ///< It is a member of a JWK set, or of a map of certificates.

  /// The SHA-1 and SHA-256 of its certificates, as a token's `x5t` and `x5t#S256` give them.
  std::vector<std::string> thumbprints;

  bool pss_only = false;                ///< The file's algorithm is RSASSA-PSS.
  std::optional<PssLimits> pss_limits;  ///< If that algorithm has parameters.

  /// Joins another part of the same key, such as its certificate. A private one takes this one's place.
  void take_in(Key part);

  bool is_private() const;
  bool is_rsa() const;
  bool is_paillier() const;
  bool is_post_quantum() const;
  bool is_ml_dsa() const;
  bool is_on(CurveId curve) const;
  bool is(PostQuantumId id) const;

  /// For people: "RSA-2048", "Paillier-2048", "ML-KEM-768", or the curve.
  std::string type() const;

  /// These throw a JobError that says what the key is instead.
  const RsaPublicKey& rsa_public() const;
  const RsaPrivateKey& rsa_private() const;
  const CurveKey& curve_public() const;
  const CurveKey& curve_private() const;
  const PaillierPublicKey& paillier_public() const;
  const PaillierPrivateKey& paillier_private() const;
  const PostQuantumKey& post_quantum_public() const;
  const PostQuantumKey& post_quantum_private() const;

  /// Throws a JobError that says what the key is, and that the job needs `wanted`.
  [[noreturn]] void refuse(std::string_view wanted) const;

  /// SHA-256 of the public key's SubjectPublicKeyInfo, in hex: as plain RSA, or with a named curve and an
  /// uncompressed point, whatever the file had. For Paillier it is that of n, big-endian. Resumed jobs depend
  /// on it.
  std::string fingerprint() const;
};

}  // namespace gpucrypt
