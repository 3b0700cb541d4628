#include "core/families/signatures/scheme.hpp"

#include <fmt/format.h>

#include "core/families/points/library.hpp"
#include "core/families/signatures/bip340/scheme.hpp"
#include "core/families/signatures/ecdsa/scheme.hpp"
#include "core/families/signatures/ed25519/scheme.hpp"
#include "core/families/signatures/ml_dsa/scheme.hpp"
#include "core/families/signatures/rsa/scheme.hpp"

namespace gpucrypt {
namespace {

/// `type` names the key or curve.
Scheme choose_scheme(Scheme usual, std::optional<Scheme> wanted, std::string_view type) {
  if (wanted.value_or(usual) == usual) return usual;
  if (wanted == Scheme::bip340) throw JobError(fmt::format("--scheme bip340 needs secp256k1, not {}", type));
  throw JobError(
      fmt::format("--scheme {} does not go with {}", kSchemeNames[static_cast<int>(*wanted)], type));
}

std::unique_ptr<Signer> signer_on(const Curve& curve, const CurveKey* key, const SchemeOptions& options) {
  const Scheme scheme = scheme_of(curve, options.wanted);
  if (scheme == Scheme::ecdsa) return make_ecdsa_signer(curve, key, options);
  return scheme == Scheme::bip340 ? make_bip340_signer(key, options) : make_ed25519_signer(key, options);
}

std::unique_ptr<Verifier> verifier_on(const Curve& curve, const CurveKey* key, const SchemeOptions& options) {
  const Scheme scheme = scheme_of(curve, options.wanted);
  if (scheme == Scheme::bip340) return make_bip340_verifier(key);
  if (scheme == Scheme::ed25519) return make_ed25519_verifier(key);
  return make_ecdsa_verifier(curve, key, options);
}

}  // namespace

bool has_ecdsa(const Curve& curve) { return openssl_multiplies_on(curve); }

Scheme scheme_of(const Curve& curve, std::optional<Scheme> wanted) {
  if (curve.id != CurveId::ed25519 && !has_ecdsa(curve))
    throw JobError(curve.name + " has no signatures; use Ed25519 or a named Weierstrass curve");
  if (curve.id == CurveId::secp256k1 && wanted == Scheme::bip340) return Scheme::bip340;
  return choose_scheme(has_ecdsa(curve) ? Scheme::ecdsa : Scheme::ed25519, wanted, curve.name);
}

Scheme scheme_of(const PostQuantumType& type, std::optional<Scheme> wanted) {
  if (!type.signs()) throw JobError(fmt::format("{} has no signatures; use ML-DSA", type.name));
  return choose_scheme(Scheme::ml_dsa, wanted, type.name);
}

Scheme scheme_of(const Key& key, std::optional<Scheme> wanted) {
  if (key.is_ml_dsa()) return scheme_of(key.post_quantum_public().type(), wanted);
  if (key.is_on(CurveId::x25519) || key.is_post_quantum()) key.refuse("an RSA, ECDSA, Ed25519 or ML-DSA key");
  return key.is_rsa() ? choose_scheme(Scheme::rsa, wanted, "RSA")
                      : scheme_of(named_curve(key.curve_public().curve), wanted);
}

std::unique_ptr<Signer> make_signer(const Key& key, const SchemeOptions& options) {
  if (scheme_of(key, options.wanted) == Scheme::rsa) return make_rsa_signer(key, options);
  if (key.is_ml_dsa())
    return make_ml_dsa_signer(key.post_quantum_public().id, &key.post_quantum_private(), options);
  return signer_on(named_curve(key.curve_public().curve), &key.curve_private(), options);
}

std::unique_ptr<Verifier> make_verifier(const Key& key, const SchemeOptions& options) {
  if (scheme_of(key, options.wanted) == Scheme::rsa) return make_rsa_verifier(key, options);
  if (key.is_ml_dsa())
    return make_ml_dsa_verifier(key.post_quantum_public().id, &key.post_quantum_public(), options);
  return verifier_on(named_curve(key.curve_public().curve), &key.curve_public(), options);
}

std::unique_ptr<Signer> make_signer(const Curve& curve, const SchemeOptions& options) {
  return signer_on(curve, nullptr, options);
}

std::unique_ptr<Verifier> make_verifier(const Curve& curve, const SchemeOptions& options) {
  return verifier_on(curve, nullptr, options);
}

std::unique_ptr<Signer> make_signer(const PostQuantumType& type, const SchemeOptions& options) {
  return make_ml_dsa_signer(type.id, nullptr, options);
}

std::unique_ptr<Verifier> make_verifier(const PostQuantumType& type, const SchemeOptions& options) {
  return make_ml_dsa_verifier(type.id, nullptr, options);
}

Variant Party::variant_for(Subject::Kind /*kind*/, std::size_t /*size*/, Hash hash) const {
  return static_cast<Variant>(hash);
}

std::optional<Variant> Party::prepare(const Subject& subject, const OwnFields& /*own*/, HostColumns& columns,
                                      std::size_t item) const {
  const Digest digest = subject.digest();
  const Variant variant = variant_for(Subject::Kind::digest, digest.size, subject.hash);
  columns.subjects.set(item, digest.view());
  return variant;
}

}  // namespace gpucrypt
