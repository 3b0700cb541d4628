#include "core/parameters/keys/rsa_key.hpp"

#include <fmt/format.h>
#include <openssl/core_names.h>
#include <openssl/param_build.h>

#include <algorithm>

#include "core/plumbing/support/error.hpp"

namespace gpucrypt {
namespace {

using openssl::check;

/// OpenSSL refuses to compute with more.
constexpr std::size_t kMostOpensslPrimes = 5;

[[noreturn]] void refuse(std::string_view fault) {
  throw JobError(fmt::format("the RSA key is damaged: {}", fault));
}

/// A proper factor of the odd `composite`, given a multiple of the order of every unit. Halving the multiple
/// leads to a square root of 1. Unless `composite` is a prime's power, at least half of all bases give a root
/// that is 1 modulo some of the primes only, or show the multiple to be wrong. They are random, so that no
/// key can be made to outlast them.
Integer split(const Integer& composite, const Integer& multiple) {
  if (mpz_perfect_power_p(composite.get_mpz_t()) != 0) refuse("its primes are not distinct");
  const int twos = static_cast<int>(mpz_scan1(multiple.get_mpz_t(), 0));
  const Integer odd_part = multiple >> twos;
  SecretBytes random(byte_length(composite) + 8);
  Integer power;
  do {
    openssl::fill_random(random);
    power = from_octets(random) % (composite - 1) + 1;
    if (Integer factor = gcd(power, composite); factor != 1) return factor;
    mpz_powm_sec(power.get_mpz_t(), power.get_mpz_t(), odd_part.get_mpz_t(), composite.get_mpz_t());
    for (int i = 0; i < twos && power != 1; ++i) {
      if (Integer factor = gcd(power - 1, composite); factor != 1) return factor;
      power = power * power % composite;
    }
  } while (power == 1);
  refuse("d does not belong to n and e");
}

/// `multiple` is e * d - 1. A factor counts as prime once it has the property that the CRT needs.
std::vector<Integer> recover_primes(const Integer& n, const Integer& multiple) {
  constexpr std::size_t kMostRecovered = 8;  // Each takes a power or two.
  std::vector<Integer> primes;
  for (std::vector<Integer> pending = {n}; !pending.empty();) {
    if (primes.size() + pending.size() > kMostRecovered) {
      throw JobError(fmt::format("the RSA key does not list its primes, and has more than the limit of {}",
                                 kMostRecovered));
    }
    const Integer factor = pending.back();
    pending.pop_back();
    if (multiple % (factor - 1) == 0) {
      primes.push_back(factor);
      continue;
    }
    const Integer part = split(factor, multiple);
    pending.insert(pending.end(), {part, factor / part});
  }
  std::ranges::sort(primes, std::greater());
  return primes;
}

void check_primes(const RsaPrivateKey& key) {
  if (key.primes.size() < 2) refuse("its modulus has only one factor");
  Integer product = 1;
  for (const Integer& prime : key.primes) {
    if (prime < 3 || prime >= key.n || product >= key.n) refuse("its primes do not multiply to n");
    if (gcd(product, prime) != 1) refuse("its primes are not distinct");
    product *= prime;
  }
  if (product != key.n) refuse("its primes do not multiply to n");
  for (const Integer& prime : key.primes) {
    if (key.e * key.d % (prime - 1) != 1) refuse("d does not belong to n and e");
  }
}

using NamedNumbers = std::vector<std::pair<std::string, openssl::Bignum>>;

NamedNumbers public_numbers(const RsaPublicKey& key) {
  NamedNumbers numbers;
  numbers.emplace_back(OSSL_PKEY_PARAM_RSA_N, openssl::to_bignum(key.n));
  numbers.emplace_back(OSSL_PKEY_PARAM_RSA_E, openssl::to_bignum(key.e));
  return numbers;
}

/// OpenSSL wipes its copies of a number only if the number is marked as secure.
openssl::Bignum to_secret_bignum(const Integer& value) {
  openssl::Bignum secret(check(BN_secure_new(), "allocate a number"));
  check(BN_copy(secret.get(), openssl::to_bignum(value).get()), "copy a number");
  return secret;
}

openssl::Pkey build_key(const NamedNumbers& numbers, int selection) {
  const openssl::Owned<OSSL_PARAM_BLD, OSSL_PARAM_BLD_free> builder(
      check(OSSL_PARAM_BLD_new(), "take a key"));
  for (const auto& [name, value] : numbers) {
    check(OSSL_PARAM_BLD_push_BN(builder.get(), name.c_str(), value.get()), "take a key");
  }
  const openssl::Owned<OSSL_PARAM, OSSL_PARAM_free> parameters(
      check(OSSL_PARAM_BLD_to_param(builder.get()), "take a key"));
  const openssl::PkeyContext context(check(EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr), "load RSA"));
  EVP_PKEY* key = nullptr;
  check(EVP_PKEY_fromdata_init(context.get()), "take a key");
  check(EVP_PKEY_fromdata(context.get(), &key, selection, parameters.get()), "take a key");
  return openssl::Pkey(key);
}

}  // namespace

RsaPublicKey make_rsa_key(const Integer& n, const Integer& e) {
  if (const int bits = bit_length(n); bits < kMinRsaBits || bits > kMaxRsaBits) {
    throw JobError(
        fmt::format("the RSA key has {} bits; the limit is {} to {} bits", bits, kMinRsaBits, kMaxRsaBits));
  }
  if (n % 2 != 1) refuse("its modulus is even");
  if (e % 2 != 1 || e < 3 || e >= n) refuse("e must be odd, at least 3 and below n");
  return {n, e};
}

RsaPrivateKey make_rsa_key(const Integer& n, const Integer& e, const Integer& d,
                           std::vector<Integer> primes) {
  RsaPrivateKey key{make_rsa_key(n, e), d, std::move(primes)};
  if (d <= 0 || d >= n) refuse("d must be positive and below n");
  if (key.primes.empty()) key.primes = recover_primes(n, e * d - 1);
  check_primes(key);
  return key;
}

openssl::Pkey to_openssl(const RsaPublicKey& key) {
  return build_key(public_numbers(key), EVP_PKEY_PUBLIC_KEY);
}

openssl::Pkey to_openssl(const RsaPrivateKey& key) {
  NamedNumbers numbers = public_numbers(key);
  numbers.emplace_back(OSSL_PKEY_PARAM_RSA_D, to_secret_bignum(key.d));
  if (key.primes.size() > kMostOpensslPrimes) return build_key(numbers, EVP_PKEY_KEYPAIR);

  Integer product = 1;
  for (std::size_t i = 0; i < key.primes.size(); ++i) {
    const Integer& prime = key.primes[i];
    numbers.emplace_back(fmt::format(OSSL_PKEY_PARAM_RSA_FACTOR "{}", i + 1), to_secret_bignum(prime));
    numbers.emplace_back(fmt::format(OSSL_PKEY_PARAM_RSA_EXPONENT "{}", i + 1),
                         to_secret_bignum(key.d % (prime - 1)));
    if (i > 0) {
      // RFC 8017 defines the first coefficient the other way round from the rest.
      const Integer coefficient = i == 1 ? inverse(prime, product) : inverse(product, prime);
      numbers.emplace_back(fmt::format(OSSL_PKEY_PARAM_RSA_COEFFICIENT "{}", i),
                           to_secret_bignum(coefficient));
    }
    product *= prime;
  }
  return build_key(numbers, EVP_PKEY_KEYPAIR);
}

}  // namespace gpucrypt
