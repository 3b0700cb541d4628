#include "core/families/rsa/sample_key.hpp"

#include <stdexcept>

namespace gpucrypt {
namespace {

/// Prime i of `bits` bits is the first from 3 * 2^(bits - 2) + ((3 + 2 i)^bits mod 2^(bits - 2)) on.
/// Searching takes up to a minute, so the table says how far on.
struct PrimeGaps {
  int bits;
  int gaps[2];
};

constexpr PrimeGaps kPrimeGaps[] = {{512, {136, 356}},   {768, {346, 122}},   {1024, {662, 1290}},
                                    {1536, {302, 2262}}, {2048, {138, 1530}}, {3072, {618, 372}},
                                    {4096, {7688, 488}}};

Integer sample_prime(const PrimeGaps& size, int i) {
  Integer power;
  mpz_ui_pow_ui(power.get_mpz_t(), 3 + 2 * i, size.bits);
  const Integer quarter = power_of_two(size.bits - 2);
  return 3 * quarter + power % quarter + size.gaps[i];
}

}  // namespace

RsaPrivateKey rsa_key_from_primes(std::vector<Integer> primes, const Integer& e) {
  Integer n = 1;
  Integer order = 1;
  for (const Integer& prime : primes) {
    n *= prime;
    order = lcm(order, prime - 1);
  }
  return {{n, e}, inverse(e, order), std::move(primes)};
}

RsaPrivateKey sample_rsa_key(int bits) {
  for (const PrimeGaps& size : kPrimeGaps) {
    if (2 * size.bits == bits) return rsa_key_from_primes({sample_prime(size, 0), sample_prime(size, 1)});
  }
  throw std::logic_error("there is no sample key of that size");
}

}  // namespace gpucrypt
