#include "core/parameters/keys/der_key.hpp"

#include <fmt/format.h>
#include <openssl/ec.h>
#include <openssl/objects.h>
#include <openssl/rsa.h>

#include "core/parameters/keys/certificate.hpp"
#include "core/parameters/keys/foreign_formats.hpp"
#include "core/parameters/keys/key_cipher.hpp"
#include "core/parameters/keys/pkcs12.hpp"
#include "core/parameters/keys/post_quantum_der.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {
namespace {

using openssl::to_integer;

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

std::optional<Key> read_pkcs1(const Der& key) {
  auto rsa = decode_as<d2i_RSAPrivateKey, RSA_free>(key);
  if (rsa == nullptr) rsa = decode_as<d2i_RSAPublicKey, RSA_free>(key);
  if (rsa == nullptr) return std::nullopt;
  return Key{.material = rsa_material(rsa.get())};
}

Hash pss_hash(const Der& algorithm) {
  constexpr std::pair<int, Hash> kKnown[] = {{NID_sha1, Hash::sha1},
                                             {NID_sha224, Hash::sha224},
                                             {NID_sha256, Hash::sha256},
                                             {NID_sha384, Hash::sha384},
                                             {NID_sha512, Hash::sha512}};
  for (const auto& [nid, hash] : kKnown) {
    if (algorithm[0].is(nid)) return hash;
  }
  throw JobError(
      fmt::format("the RSA-PSS key is bound to the hash {}, which is not supported", algorithm[0].name()));
}

/// RFC 4055, section 3.1. A field that is left out has its default.
PssLimits read_pss_limits(const Der& parameters) {
  PssLimits limits;
  if (const Der hash = parameters.find(Der::field)) limits.hash = pss_hash(hash[0]);
  if (const Der mask = parameters.find(Der::field + 1)) {
    if (!mask[0][0].is(NID_mgf1)) throw JobError("the RSA-PSS key is bound to a mask other than MGF1");
    limits.mask_hash = pss_hash(mask[0][1]);
  }
  if (const Der salt = parameters.find(Der::field + 2)) {
    const std::optional<int> bytes = salt[0].small_integer();
    if (!bytes) throw JobError("the RSA-PSS key is damaged: its salt length is out of range");
    limits.min_salt_bytes = *bytes;
  }
  if (const Der trailer = parameters.find(Der::field + 3); trailer && trailer[0].small_integer() != 1) {
    throw JobError("the RSA-PSS key is bound to a trailer other than 0xBC");
  }
  return limits;
}

/// The name of a curve that is given by its identifier or by its numbers.
std::string curve_in(const Der& parameters) {
  if (parameters.tag == Der::object_id) return OBJ_nid2sn(parameters.nid());
  if (parameters.tag != Der::sequence) throw JobError("the EC key does not say which curve it is on");
  const auto group = decode_as<d2i_ECPKParameters, EC_GROUP_free>(parameters);
  const int nid = group != nullptr ? EC_GROUP_check_named_curve(group.get(), 0, nullptr) : NID_undef;
  if (nid <= NID_undef) throw JobError("the key's explicit parameters are not those of a named curve");
  return OBJ_nid2sn(nid);
}

/// RFC 5915. Inside PKCS#8, the curve may be given outside the key.
std::optional<Key> read_sec1(const Der& key, const Der& outer_parameters = {}) {
  if (!key.starts_with({Der::integer, Der::octet_string}) || key[1].contents.empty()) return std::nullopt;
  const Der parameters = key.find(Der::field)[0];
  if (!parameters && !outer_parameters) return std::nullopt;
  return Key{.material = make_curve_key(curve_for_keys(curve_in(parameters ? parameters : outer_parameters)),
                                        key.find(Der::field + 1)[0].bits(), key[1].contents)};
}

/// The key that goes with an AlgorithmIdentifier, from the parts that the file has.
std::optional<Key> read_parts(const Der& algorithm, ByteView public_key, const Der& private_key) {
  const int nid = algorithm[0].nid();
  switch (nid) {
    case NID_rsa:
    case NID_rsaEncryption:
    case NID_rsassaPss: {
      const Der numbers = private_key ? private_key : Der::first_of(public_key);
      if (!private_key && numbers[2]) break;  // A public key has n and e alone.
      std::optional<Key> key = read_pkcs1(numbers);
      if (!key || nid != NID_rsassaPss) return key;
      key->pss_only = true;
      if (algorithm[1].tag == Der::sequence) key->pss_limits = read_pss_limits(algorithm[1]);
      return key;
    }
    case NID_X9_62_id_ecPublicKey:
      if (private_key) return read_sec1(private_key, algorithm[1]);
      return Key{.material = make_curve_key(curve_for_keys(curve_in(algorithm[1])), public_key, {})};
    case NID_X25519:
    case NID_ED25519:
      if (private_key && (private_key.tag != Der::octet_string || private_key.contents.empty())) break;
      return Key{.material =
                     make_curve_key(curve_for_keys(OBJ_nid2sn(nid)), public_key, private_key.contents)};
    default:
      if (algorithm[0].tag != Der::object_id) break;
      const std::string message = fmt::format(
          "keys of the kind {} are not supported; use RSA, EC, X25519, Ed25519, ML-KEM, X-Wing or ML-DSA",
          algorithm[0].name());
      if (EVP_PKEY_type(nid) == NID_undef) throw NoKey(message);
      throw JobError(message);
  }
  return std::nullopt;
}

/// RFC 5958. Version 2 adds the public key, as a BIT STRING under the tag [1].
std::optional<Key> read_pkcs8(const Der& info) {
  Der public_key = info.find(Der::field + 1 - Der::constructed);
  public_key.tag = Der::bit_string;
  if (const PostQuantumType* type = post_quantum_type_named_by(info[1][0])) {
    std::optional<PostQuantumKey> key = read_post_quantum_private(*type, public_key.bits(), info[2].contents);
    if (!key)
      throw JobError(
          fmt::format("the {} key is damaged: it is neither a seed, an expanded key nor both", type->name));
    return Key{.material = *std::move(key)};
  }
  const Der private_key = info[2][0];
  if (!private_key) return std::nullopt;
  return read_parts(info[1], public_key.bits(), private_key);
}

std::optional<Key> read_public_key_info(const Der& info) {
  if (!info.starts_with({Der::sequence, Der::bit_string})) return std::nullopt;
  if (const PostQuantumType* type = post_quantum_type_named_by(info[0][0]))
    return Key{.material = make_post_quantum_key(*type, info[1].bits())};
  return read_parts(info[0], info[1].bits(), {});
}

bool add_key(std::optional<Key> key, KeyParts& parts) {
  if (!key) return false;
  parts.keys.push_back(*std::move(key));
  return true;
}

bool read_unsealed(const Der& value, KeyParts& parts) {
  if (read_public_der(value, parts)) return true;
  if (value.starts_with({Der::integer, Der::sequence, Der::octet_string}))
    return add_key(read_pkcs8(value), parts);
  return add_key(value.starts_with({Der::integer, Der::integer}) ? read_pkcs1(value) : read_sec1(value),
                 parts);
}

}  // namespace

bool read_public_der(const Der& value, KeyParts& parts) {
  if (is_certificate(value)) {
    append(parts.certificates.emplace_back(), value.whole);
    return true;
  }
  const bool is_pkcs1 = value.starts_with({Der::integer, Der::integer}) && !value[2];
  return add_key(is_pkcs1 ? read_pkcs1(value) : read_public_key_info(value), parts);
}

bool read_der(const Der& value, const std::string& path, Passphrase& passphrase, KeyParts& parts) {
  std::vector<SecretBytes> inner;
  if (is_pkcs12(value)) {
    inner = open_pkcs12(value, path, passphrase);
  } else if (value.starts_with({Der::sequence, Der::octet_string}) &&
             value[0].starts_with({Der::object_id})) {
    passphrase.unlock(path, [&](std::string_view text) {
      std::optional<SecretBytes> plain = unseal(value[0], value[1].contents, text);
      if (plain) inner.push_back(*std::move(plain));
      return !inner.empty();
    });
  } else {
    return read_unsealed(value, parts);
  }
  for (const SecretBytes& entry : inner) {
    if (!read_unsealed(Der::first_of(entry), parts))
      throw JobError("the file opens, but the key in it is damaged");
  }
  return true;
}

Key read_certified_key(const Der& certificate) {
  std::optional<Key> key = read_public_key_info(key_info_in(certificate));
  if (!key) throw JobError("the key in the certificate is damaged");
  key->thumbprints = thumbprints_of(certificate);
  return *std::move(key);
}

}  // namespace gpucrypt
