#include "core/parameters/keys/paillier_key.hpp"

#include <fmt/format.h>

namespace gpucrypt {
namespace {

/// A nonce that a prime divides spoils its ciphertext, and at this length never comes up.
constexpr int kLeastPaillierPrimeBits = 256;

[[noreturn]] void refuse_paillier_key(std::string_view fault) {
  throw JobError(fmt::format("the Paillier key is damaged: {}", fault));
}

/// Fermat's test, which is what the check of each decryption relies on.
bool passes_as_prime(const Integer& odd) {
  Integer power = 2;
  mpz_powm_sec(power.get_mpz_t(), power.get_mpz_t(), Integer(odd - 1).get_mpz_t(), odd.get_mpz_t());
  return power == 1;
}

}  // namespace

PaillierPublicKey make_paillier_key(const Integer& n) {
  if (const int bits = bit_length(n); bits < kMinPaillierBits || bits > kMaxPaillierBits) {
    throw JobError(fmt::format("the Paillier key has {} bits; the limit is {} to {} bits", bits,
                               kMinPaillierBits, kMaxPaillierBits));
  }
  if (n % 2 != 1) refuse_paillier_key("its modulus is even");
  return {n};
}

PaillierPrivateKey make_paillier_key(const Integer& n, const Integer& p, const Integer& q) {
  PaillierPrivateKey key{make_paillier_key(n), {p, q}};
  if (p * q != n) refuse_paillier_key("p and q do not multiply to n");
  if (gcd(p, q) != 1) refuse_paillier_key("p and q are not distinct primes");
  for (const Integer& prime : key.primes) {
    if (bit_length(prime) < kLeastPaillierPrimeBits)
      refuse_paillier_key(fmt::format("p or q has fewer than {} bits", kLeastPaillierPrimeBits));
    if (!passes_as_prime(prime)) refuse_paillier_key("p or q is not a prime");
  }
  return key;
}

}  // namespace gpucrypt
