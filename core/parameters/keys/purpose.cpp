#include "core/parameters/keys/purpose.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

bool is_about_signatures(KeyPurpose purpose) {
  return purpose == KeyPurpose::sign || purpose == KeyPurpose::verify;
}

/// RFC 7517, section 4.3. A private key's operation also allows its public half's.
bool operation_allows(std::string_view operation, KeyPurpose purpose) {
  const std::string name = lower_case(operation);
  const bool decrypts = name == "decrypt" || name == "unwrapkey";
  const bool encrypts = name == "encrypt" || name == "wrapkey" || decrypts;
  const bool derives = name == "derivekey" || name == "derivebits";
  const bool decapsulates = name.starts_with("decapsulate");  // WebCrypto adds "Key" or "Bits".
  switch (purpose) {
    case KeyPurpose::sign: return name == "sign";
    case KeyPurpose::verify: return name == "verify" || name == "sign";
    case KeyPurpose::paillier_encrypt:
    case KeyPurpose::encrypt: return encrypts;
    case KeyPurpose::paillier_decrypt:
    case KeyPurpose::decrypt: return decrypts;
    case KeyPurpose::agree: return derives || decrypts;
    case KeyPurpose::encapsulate:
    case KeyPurpose::seal:
    case KeyPurpose::wrap: return encrypts || derives || decapsulates || name.starts_with("encapsulate");
    case KeyPurpose::decapsulate:
    case KeyPurpose::open:
    case KeyPurpose::unwrap: return decrypts || derives || decapsulates;
  }
  return false;
}

/// The `use` that goes with an `alg`. Empty for an unknown one.
std::string_view use_of_algorithm(std::string_view algorithm) {
  const auto starts = [&](std::string_view prefix) { return algorithm.starts_with(prefix); };
  if (starts("RSA") || starts("ECDH") || starts("HPKE") || starts("ML-KEM") || starts("MLKEM")) return "enc";
  return starts("RS") || starts("PS") || starts("ES") || starts("Ed") || starts("ML-DSA") ? "sig" : "";
}

}  // namespace

std::string_view verb_of(KeyPurpose purpose) {
  constexpr std::string_view kVerbs[] = {
      "sign",        "verify",      "encrypt", "decrypt", "agree on a secret", "encrypt", "decrypt",
      "encapsulate", "decapsulate", "seal",    "open",    "encrypt",           "decrypt"};
  return kVerbs[static_cast<std::size_t>(purpose)];
}

bool is_hpke_key(const Key& key) {
  return key.is_on(CurveId::x25519) || key.is_on(CurveId::p256) || key.is_on(CurveId::p384) ||
         key.is(PostQuantumId::ml_kem_768) || key.is(PostQuantumId::ml_kem_1024) ||
         key.is(PostQuantumId::x_wing);
}

bool can_serve(const Key& key, KeyPurpose purpose) {
  if (key.is_paillier() != needs_paillier_key(purpose)) return false;
  if (!key.is_private() && needs_private_key(purpose)) return false;
  const bool is_kem = key.is_post_quantum() && !key.is_ml_dsa();
  const bool is_rsa_cipher = key.is_rsa() && !key.pss_only;
  switch (purpose) {
    case KeyPurpose::sign:
    case KeyPurpose::verify: return !is_kem && !key.is_on(CurveId::x25519);
    case KeyPurpose::encrypt:
    case KeyPurpose::decrypt: return is_rsa_cipher;
    case KeyPurpose::agree: return !key.is_rsa() && !key.is_post_quantum() && !key.is_on(CurveId::ed25519);
    case KeyPurpose::paillier_encrypt:
    case KeyPurpose::paillier_decrypt: return true;
    case KeyPurpose::encapsulate:
    case KeyPurpose::decapsulate: return is_kem;
    case KeyPurpose::seal:
    case KeyPurpose::open: return is_hpke_key(key);
    case KeyPurpose::wrap:
    case KeyPurpose::unwrap: return is_rsa_cipher || is_hpke_key(key);
  }
  return false;
}

std::string objection_to(const Key& key, KeyPurpose purpose) {
  const std::string_view other_use = is_about_signatures(purpose) ? "enc" : "sig";
  if (equals_ignoring_case(key.jwk_use, other_use)) return fmt::format(R"("use" is "{}")", key.jwk_use);
  const auto allows = [&](const std::string& operation) { return operation_allows(operation, purpose); };
  if (!key.jwk_operations.empty() && std::ranges::none_of(key.jwk_operations, allows)) {
    return fmt::format(R"("key_ops" has only "{:.80}")",
                       printable(fmt::format("{}", fmt::join(key.jwk_operations, R"(", ")"))));
  }
  if (use_of_algorithm(key.jwk_algorithm) != other_use) return "";
  return fmt::format(R"("alg" is "{:.80}")", printable(key.jwk_algorithm));
}

}  // namespace gpucrypt
