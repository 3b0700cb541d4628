#include "core/keys/key.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/x509.h>

#include "core/support/error.hpp"
#include "core/support/hash.hpp"
#include "core/text/escaping.hpp"

namespace gpucrypt {

bool Key::is_private() const {
  return is_rsa() ? std::holds_alternative<RsaPrivateKey>(material) : !curve_public().private_key.empty();
}

std::string Key::type() const {
  if (const auto* key = std::get_if<CurveKey>(&material)) return key->curve;
  return fmt::format("RSA-{}", bit_length(rsa_public().n));
}

void Key::refuse(std::string_view wanted) const {
  throw JobError(fmt::format("{}: this is a {} key ({}), and the job needs {}", printable(source),
                             is_private() ? "private" : "public", type(), wanted));
}

const RsaPublicKey& Key::rsa_public() const {
  if (!is_rsa()) refuse("an RSA key");
  if (const auto* key = std::get_if<RsaPrivateKey>(&material)) return *key;
  return std::get<RsaPublicKey>(material);
}

const RsaPrivateKey& Key::rsa_private() const {
  if (!is_rsa()) refuse("an RSA key");
  if (!is_private()) refuse("the private key");
  return std::get<RsaPrivateKey>(material);
}

const CurveKey& Key::curve_public() const {
  if (is_rsa()) refuse("an elliptic-curve key");
  return std::get<CurveKey>(material);
}

const CurveKey& Key::curve_private() const {
  if (curve_public().private_key.empty()) refuse("the private key");
  return curve_public();
}

std::string Key::fingerprint() const {
  const openssl::Pkey key = is_rsa() ? to_openssl(rsa_public()) : to_openssl(curve_public());
  Byte* der = nullptr;
  const int size = i2d_PUBKEY(key.get(), &der);
  openssl::check(size, "write a public key");
  const Digest digest = digest_of(Hash::sha256, ByteView(der, size));
  OPENSSL_free(der);
  return fmt::format("{:02x}", fmt::join(digest.view(), ""));
}

}  // namespace gpucrypt
