#include "core/keys/der_key.hpp"

#include <fmt/core.h>
#include <openssl/ec.h>
#include <openssl/pkcs12.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

#include "core/support/error.hpp"

namespace gpucrypt {
namespace {

using openssl::check;
using openssl::Owned;
using openssl::Pkey;
using openssl::to_integer;

/// Null unless `der` starts with the structure that `Decode` reads.
template <auto Decode, auto Free>
auto decode_as(ByteView der) {
  const Byte* next = der.data();
  auto* object = Decode(nullptr, &next, static_cast<long>(der.size()));
  return Owned<std::remove_pointer_t<decltype(object)>, Free>(object);
}

/// A key without CRT values has zeros in their place.
KeyMaterial rsa_material(const RSA* rsa) {
  const Integer n = to_integer(RSA_get0_n(rsa));
  const Integer e = to_integer(RSA_get0_e(rsa));
  if (RSA_get0_d(rsa) == nullptr) return make_rsa_key(n, e);

  std::vector<const BIGNUM*> factors = {RSA_get0_p(rsa), RSA_get0_q(rsa)};
  factors.resize(2 + RSA_get_multi_prime_extra_count(rsa));
  RSA_get0_multi_prime_factors(rsa, factors.data() + 2);
  std::vector<Integer> primes;
  for (const BIGNUM* factor : factors) {
    if (factor != nullptr && BN_is_zero(factor) == 0) primes.push_back(to_integer(factor));
  }
  return make_rsa_key(n, e, to_integer(RSA_get0_d(rsa)), primes);
}

KeyMaterial weierstrass_material(const EC_KEY* key) {
  const EC_GROUP* group = EC_KEY_get0_group(key);
  const int nid = group != nullptr ? EC_GROUP_check_named_curve(group, 0, nullptr) : NID_undef;
  if (nid <= NID_undef) throw JobError("the key's explicit parameters are not those of a named curve");

  SecretBytes scalar;
  if (const BIGNUM* secret = EC_KEY_get0_private_key(key)) {
    const ByteSpan bytes = extend(scalar, BN_num_bytes(secret) + 1);
    BN_bn2binpad(secret, bytes.data(), static_cast<int>(bytes.size()));
  }
  std::vector<Byte> point;
  if (const EC_POINT* stated = EC_KEY_get0_public_key(key); stated != nullptr) {
    point.resize(EC_POINT_point2oct(group, stated, POINT_CONVERSION_UNCOMPRESSED, nullptr, 0, nullptr));
    EC_POINT_point2oct(group, stated, POINT_CONVERSION_UNCOMPRESSED, point.data(), point.size(), nullptr);
  }
  return make_curve_key(OBJ_nid2sn(nid), point, scalar);
}

KeyMaterial raw_material(const EVP_PKEY* key) {
  const char* curve = OBJ_nid2sn(EVP_PKEY_get_base_id(key));
  SecretBytes bytes(EVP_MAX_KEY_LENGTH);
  std::size_t size = bytes.size();
  if (EVP_PKEY_get_raw_private_key(key, bytes.data(), &size) == 1) {
    return make_curve_key(curve, {}, ByteView(bytes).first(size));
  }
  check(EVP_PKEY_get_raw_public_key(key, bytes.data(), &size), "read a public key");
  return make_curve_key(curve, ByteView(bytes).first(size), {});
}

Key pss_key(const RSA* rsa) {
  if (RSA_get0_pss_params(rsa) != nullptr) {
    throw JobError("RSA-PSS keys that fix their hash and salt length are not supported");
  }
  return {.material = rsa_material(rsa), .pss_only = true};
}

std::optional<Key> from_openssl(const EVP_PKEY* key) {
  if (key == nullptr) return std::nullopt;
  switch (EVP_PKEY_get_base_id(key)) {
    case EVP_PKEY_RSA: return Key{.material = rsa_material(check(EVP_PKEY_get0_RSA(key), "read the key"))};
    case EVP_PKEY_RSA_PSS: return pss_key(check(EVP_PKEY_get0_RSA(key), "read the key"));
    case EVP_PKEY_EC:
      return Key{.material = weierstrass_material(check(EVP_PKEY_get0_EC_KEY(key), "read the key"))};
    case EVP_PKEY_X25519:
    case EVP_PKEY_ED25519: return Key{.material = raw_material(key)};
    default:
      throw JobError(fmt::format("{} keys are not supported; use RSA, EC, X25519 or Ed25519",
                                 check(EVP_PKEY_get0_type_name(key), "name the key's type")));
  }
}

std::optional<Key> from_pkcs8(const PKCS8_PRIV_KEY_INFO* info) {
  return from_openssl(Pkey(EVP_PKCS82PKEY(info)).get());
}

std::optional<Key> from_encrypted_pkcs8(const X509_SIG* sealed, const std::string& path,
                                        Passphrase& passphrase) {
  Owned<PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free> info;
  passphrase.unlock(path, [&](std::string_view text) {
    info.reset(PKCS8_decrypt(sealed, text.data(), static_cast<int>(text.size())));
    return info != nullptr;
  });
  return from_pkcs8(info.get());
}

std::optional<Key> from_pkcs12(PKCS12* bundle, const std::string& path, Passphrase& passphrase) {
  EVP_PKEY* key = nullptr;
  STACK_OF(X509)* certificates = nullptr;
  const auto open = [&](std::string_view text) {
    return PKCS12_parse(bundle, text.data(), &key, nullptr, &certificates) == 1;
  };
  if (!open("")) passphrase.unlock(path, open);
  if (key == nullptr && sk_X509_num(certificates) > 0) key = X509_get_pubkey(sk_X509_value(certificates, 0));
  sk_X509_pop_free(certificates, X509_free);
  return from_openssl(Pkey(key).get());
}

}  // namespace

std::optional<Key> read_der_key(ByteView der, const std::string& path, Passphrase& passphrase) {
  if (const auto info = decode_as<d2i_PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free>(der)) {
    return from_pkcs8(info.get());
  }
  if (const auto rsa = decode_as<d2i_RSAPrivateKey, RSA_free>(der))
    return Key{.material = rsa_material(rsa.get())};
  if (const auto rsa = decode_as<d2i_RSAPublicKey, RSA_free>(der))
    return Key{.material = rsa_material(rsa.get())};
  if (const auto key = decode_as<d2i_ECPrivateKey, EC_KEY_free>(der)) {
    return Key{.material = weierstrass_material(key.get())};
  }
  if (const auto sealed = decode_as<d2i_X509_SIG, X509_SIG_free>(der)) {
    return from_encrypted_pkcs8(sealed.get(), path, passphrase);
  }
  if (const auto key = decode_as<d2i_PUBKEY, EVP_PKEY_free>(der)) return from_openssl(key.get());
  if (const auto certificate = decode_as<d2i_X509, X509_free>(der)) {
    return from_openssl(X509_get0_pubkey(certificate.get()));
  }
  if (const auto bundle = decode_as<d2i_PKCS12, PKCS12_free>(der))
    return from_pkcs12(bundle.get(), path, passphrase);
  return std::nullopt;
}

}  // namespace gpucrypt
