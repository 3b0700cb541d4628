// Adds up integers under Paillier's encryption, with a throwaway key. The sum must fit in 2046 bits.
//
//     seq 1 100 | paillier [DEVICE]
//
// gpucrypt does the work for each number, and GMP the little that is done once.
#include <gmpxx.h>

#include <gpucrypt/gpucrypt.hpp>
#include <iostream>
#include <random>
#include <stdexcept>
#include <vector>

namespace {

constexpr int kKeyBits = 2048;
constexpr std::size_t kWidth = 2 * kKeyBits / 32;  // limbs of a number below n^2

/// Numbers as gpucrypt takes them.
class Batch {
 public:
  explicit Batch(std::size_t count) : limbs_(count * kWidth) {}
  explicit Batch(const mpz_class& only) : Batch(1) { set(0, only); }

  void set(std::size_t i, const mpz_class& value) {
    mpz_export(&limbs_[i * kWidth], nullptr, -1, sizeof limbs_[0], 0, 0, value.get_mpz_t());
  }

  mpz_class get(std::size_t i) const {
    mpz_class value;
    mpz_import(value.get_mpz_t(), kWidth, -1, sizeof limbs_[0], 0, 0, &limbs_[i * kWidth]);
    return value;
  }

  gpucrypt::Numbers numbers() const { return {limbs_, kWidth}; }
  gpucrypt::Results results() { return {limbs_, kWidth}; }

 private:
  std::vector<std::uint32_t> limbs_;
};

mpz_class random_bits(int bits) {
  static std::random_device source;
  mpz_class value;
  for (int i = 0; i < bits; i += 32) value = value << 32 | source();
  return value;
}

mpz_class random_prime(int bits) {
  mpz_class prime = random_bits(bits) | mpz_class(3) << (bits - 2);
  mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
  return prime;
}

/// Encrypts each m as (1 + m n) r^n mod n^2, with a fresh r. The exponent and the modulus are shared.
Batch encrypt(const std::vector<mpz_class>& messages, const mpz_class& n, const gpucrypt::Options& options) {
  const std::size_t count = messages.size();
  Batch plain(count), randoms(count), masks(count), ciphertexts(count);
  for (std::size_t i = 0; i < count; ++i) {
    plain.set(i, 1 + (messages[i] % n + n) % n * n);
    randoms.set(i, random_bits(kKeyBits + 128) % n);
  }
  const Batch exponent(n), modulus(mpz_class(n * n));
  gpucrypt::modexp(masks.results(), randoms.numbers(), exponent.numbers(), modulus.numbers(), options);
  gpucrypt::modmul(ciphertexts.results(), plain.numbers(), masks.numbers(), modulus.numbers(), options);
  return ciphertexts;
}

/// c^phi = 1 + m phi n (mod n^2).
mpz_class decrypt(const mpz_class& ciphertext, const mpz_class& n, const mpz_class& phi) {
  Batch power(1), inverse(1);
  gpucrypt::modexp(power.results(), Batch(ciphertext).numbers(), Batch(phi).numbers(),
                   Batch(mpz_class(n * n)).numbers());
  gpucrypt::modinv(inverse.results(), Batch(phi).numbers(), Batch(n).numbers());
  return (power.get(0) - 1) / n * inverse.get(0) % n;
}

}  // namespace

int main(int argc, char** argv) try {
  const gpucrypt::Options options{.device = argc > 1 ? argv[1] : "auto"};
  std::vector<mpz_class> messages;
  for (mpz_class message; std::cin >> message;) messages.push_back(message);
  if (!std::cin.eof()) throw std::runtime_error("the input has something other than integers");

  const mpz_class p = random_prime(kKeyBits / 2);
  const mpz_class q = random_prime(kKeyBits / 2);
  const mpz_class n = p * q;
  const Batch ciphertexts = encrypt(messages, n, options);

  // The product of ciphertexts encrypts the sum of their messages.
  mpz_class total = 1;
  for (std::size_t i = 0; i < messages.size(); ++i) total = total * ciphertexts.get(i) % (n * n);
  mpz_class sum = decrypt(total, n, (p - 1) * (q - 1));
  if (sum > n / 2) sum -= n;
  std::cout << sum << '\n';
} catch (const std::runtime_error& error) {
  std::cerr << "paillier: " << error.what() << '\n';
  return 1;
}
