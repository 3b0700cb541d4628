#include "core/parameters/keys/new_key.hpp"

#include <openssl/objects.h>
#include <openssl/rand.h>

#include "core/parameters/keys/key_writing.hpp"
#include "core/plumbing/text/encoding.hpp"

namespace gpucrypt {
namespace {

SecretBytes private_pem_of(EVP_PKEY* made) {
  const openssl::Pkey key(openssl::check(made, "make a key"));
  return private_pem(key);
}

/// Its two top bits are set, so a product of two has twice as many.
Integer random_prime(int bits) {
  const openssl::Bignum prime = openssl::new_bignum();
  openssl::check(BN_generate_prime_ex(prime.get(), bits, 0, nullptr, nullptr, nullptr), "find a prime");
  return openssl::to_integer(prime.get());
}

}  // namespace

SecretBytes new_rsa_key(int bits) {
  return private_pem_of(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", static_cast<std::size_t>(bits)));
}

SecretBytes new_curve_key(const Curve& curve) {
  const char* const name = OBJ_nid2sn(curve.nid);
  return private_pem_of(curve.form == Curve::Form::weierstrass
                            ? EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", name)
                            : EVP_PKEY_Q_keygen(nullptr, nullptr, name));
}

SecretBytes new_post_quantum_key(const PostQuantumType& type) {
  SecretBytes seed(type.seed_bytes);
  openssl::check(RAND_priv_bytes(seed.data(), static_cast<int>(seed.size())), "give a random number");
  return private_pem(type, seed);
}

SecretBytes new_paillier_key(int bits) {
  const Integer p = random_prime(bits / 2);
  const Integer q = random_prime(bits / 2);
  return private_json(make_paillier_key(p * q, p, q));
}

SecretBytes new_ristretto255_scalar() {
  const Integer& order = named_curve(CurveId::ed25519).order;
  const openssl::Bignum below = openssl::new_bignum();
  openssl::check(BN_priv_rand_range(below.get(), openssl::to_bignum(order - 1).get()),
                 "give a random number");
  SecretBytes octets(byte_length(order));
  to_octets(openssl::to_integer(below.get()) + 1, octets);
  SecretBytes text;
  append(text, as_bytes("0x"));
  encode(Encoding::hex, octets, text);
  text.push_back('\n');
  return text;
}

}  // namespace gpucrypt
