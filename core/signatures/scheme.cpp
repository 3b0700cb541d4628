#include "core/signatures/scheme.hpp"

#include <fmt/format.h>
#include <openssl/obj_mac.h>

#include "core/points/library.hpp"
#include "core/signatures/ecdsa_scheme.hpp"
#include "core/signatures/ed25519_scheme.hpp"
#include "core/signatures/rsa_scheme.hpp"
#include "kernels/signature/verdict.hpp"

namespace gpucrypt {

Scheme scheme_of(const Curve& curve) {
  if (curve.nid == NID_ED25519) return Scheme::ed25519;
  if (openssl_multiplies_on(curve)) return Scheme::ecdsa;
  throw JobError(curve.name + " has no signatures; use Ed25519 or a named Weierstrass curve");
}

Scheme scheme_of(const Key& key) {
  if (key.type() == "X25519") key.refuse("an RSA, ECDSA or Ed25519 key");
  return key.is_rsa() ? Scheme::rsa : scheme_of(named_curve(key.type()));
}

std::unique_ptr<Signer> make_signer(const Key& key, const SchemeOptions& options) {
  const Scheme scheme = scheme_of(key);
  if (scheme == Scheme::rsa) return make_rsa_signer(key, options);
  if (scheme == Scheme::ecdsa) return make_ecdsa_signer(key.curve_private(), options);
  return make_ed25519_signer(key.curve_private(), options);
}

std::unique_ptr<Verifier> make_verifier(const Key& key, const SchemeOptions& options) {
  const Scheme scheme = scheme_of(key);
  if (scheme == Scheme::rsa) return make_rsa_verifier(key, options);
  if (scheme == Scheme::ecdsa)
    return make_ecdsa_verifier(named_curve(key.type()), &key.curve_public(), options);
  return make_ed25519_verifier(&key.curve_public());
}

std::unique_ptr<Verifier> make_verifier(const Curve& curve, const SchemeOptions& options) {
  if (scheme_of(curve) == Scheme::ecdsa) return make_ecdsa_verifier(curve, nullptr, options);
  return make_ed25519_verifier(nullptr);
}

void refuse_public_key(std::string_view curve) {
  throw ItemError(ErrorCode::bad_point, fmt::format("public_key: not a point of {}", curve));
}

bool verdict_of(const Outcome& outcome) {
  if (outcome.status == kBadPublicKey) refuse_public_key(outcome.problem->name());
  return outcome.status == Status::ok && outcome.output[0] == 1;
}

}  // namespace gpucrypt
