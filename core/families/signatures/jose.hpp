// The signature algorithms of JOSE (RFC 7518, 8037, 8812, 9864 and 9964), as tokens and JWKs name them.
#pragma once

#include "core/parameters/keys/key.hpp"

namespace gpucrypt {

struct JoseAlgorithm {
  std::string_view name;
  std::optional<CurveId> curve;  ///< Empty for RSA and ML-DSA.
  Hash hash;
  bool pss = false;
  std::optional<PostQuantumId> lattice;  ///< If it is set, `hash` means nothing.

  bool fits(const Key& key) const {
    if (lattice) return key.is(*lattice);
    if (!key.is_rsa()) return curve && key.is_on(*curve);
    const std::optional<PssLimits>& limits = key.pss_limits;
    return !curve && (pss || !key.pss_only) &&
           (!limits || (limits->hash == hash && limits->mask_hash == hash &&
                        limits->min_salt_bytes <= digest_size(hash)));
  }
};

/// A key's default is the first that fits it.
inline constexpr JoseAlgorithm kJoseAlgorithms[] = {
    {"RS256", {}, Hash::sha256},
    {"RS384", {}, Hash::sha384},
    {"RS512", {}, Hash::sha512},
    {"PS256", {}, Hash::sha256, true},
    {"PS384", {}, Hash::sha384, true},
    {"PS512", {}, Hash::sha512, true},
    {"ES256", CurveId::p256, Hash::sha256},
    {"ES384", CurveId::p384, Hash::sha384},
    {"ES512", CurveId::p521, Hash::sha512},
    {"ES256K", CurveId::secp256k1, Hash::sha256},
    {"EdDSA", CurveId::ed25519, Hash::sha512},
    {"Ed25519", CurveId::ed25519, Hash::sha512},
    {.name = "ML-DSA-44", .lattice = PostQuantumId::ml_dsa_44},
    {.name = "ML-DSA-65", .lattice = PostQuantumId::ml_dsa_65},
    {.name = "ML-DSA-87", .lattice = PostQuantumId::ml_dsa_87}};

inline std::vector<std::string_view> jose_algorithm_names() {
  std::vector<std::string_view> names;
  for (const JoseAlgorithm& algorithm : kJoseAlgorithms) names.push_back(algorithm.name);
  return names;
}

/// The first that fits `key` and, unless `name` is empty, has that name. Null if there is none.
inline const JoseAlgorithm* find_jose_algorithm(const Key& key, std::string_view name) {
  for (const JoseAlgorithm& algorithm : kJoseAlgorithms) {
    if ((name.empty() || name == algorithm.name) && algorithm.fits(key)) return &algorithm;
  }
  return nullptr;
}

}  // namespace gpucrypt
