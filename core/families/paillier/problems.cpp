#include "core/families/paillier/problems.hpp"

#include "core/families/rsa/sample_key.hpp"
#include "core/plumbing/support/test_values.hpp"

namespace gpucrypt {
namespace {

/// The bytes of `count` values.
std::size_t room_for(int count, const PaillierPublicKey& key) {
  return static_cast<std::size_t>(count) * kLimbBytes * value_limbs(key);
}

}  // namespace

PaillierEncryptProblem::PaillierEncryptProblem(PaillierPublicKey key, Operand operand)
    : Problem(kTask, key.type(), room_for(operand == Operand::value ? 2 : 3, key), room_for(2, key)),
      key_(std::move(key)),
      operand_(operand),
      parts_{{key_.n_squared(), key_.n}} {}

PaillierEncryptProblem::PaillierEncryptProblem(const PaillierPrivateKey& key, Operand operand)
    : PaillierEncryptProblem(PaillierPublicKey{key.n}, operand) {
  parts_.clear();
  for (const Integer& p : key.primes) parts_.push_back({p * p, p});
}

Integer PaillierEncryptProblem::in_part_alone(int part, const Integer& value) const {
  const Integer& modulus = parts_[part].modulus;
  const Integer others = key_.n_squared() / modulus;
  return inverse(others, modulus) * value % modulus * others;
}

PaillierEncryptProblem quickest_encryption(const Key& key, PaillierEncryptProblem::Operand operand) {
  constexpr int kMostPrimeBits = 2048;
  if (key.is_private() && bit_length(std::ranges::max(key.paillier_private().primes)) <= kMostPrimeBits)
    return PaillierEncryptProblem(key.paillier_private(), operand);
  return PaillierEncryptProblem(key.paillier_public(), operand);
}

void PaillierEncryptProblem::make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const {
  to_little_endian(values.below(key_.n, edge_cases), input.first(nonce_bytes()));
  to_little_endian(values.below(operand_ == Operand::value ? key_.n : key_.n_squared(), edge_cases),
                   input.subspan(nonce_bytes()));
}

PaillierDecryptProblem::PaillierDecryptProblem(PaillierPrivateKey key)
    : Problem(kTask, key.type(), room_for(2, key), room_for(1, key)), key_(std::move(key)) {}

void PaillierDecryptProblem::make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const {
  const Integer square = key_.n_squared();
  if (!edge_cases) return to_little_endian(values.uniform_below(square), input);
  if (values.index(4) == 0) {
    const Integer& prime = key_.primes[values.index(2)];
    return to_little_endian(prime * values.mixed_below(square / prime), input);
  }
  // With the nonce 1, the value itself can be an edge case.
  const bool bare = values.index(3) == 0;
  to_little_endian(bare ? Integer(1 + key_.n * values.mixed_below(key_.n)) : values.mixed_below(square),
                   input);
}

PaillierAddProblem::PaillierAddProblem(PaillierPublicKey key, int terms)
    : Problem(kTask, key.type(), room_for(2 * terms, key), room_for(2, key)), key_(std::move(key)) {}

void PaillierAddProblem::make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const {
  for (; !input.empty(); input = input.subspan(output_bytes()))
    to_little_endian(values.below(key_.n_squared(), edge_cases), input.first(output_bytes()));
}

Integer crt_weight(const PaillierPrivateKey& key, int i) {
  const Integer& q = key.primes[1 - i];
  return key.n - q * inverse(q * q, key.primes[i]);
}

PaillierPrivateKey sample_paillier_key(int bits) {
  const RsaPrivateKey rsa = sample_rsa_key(bits);
  return {{rsa.n}, {rsa.primes[0], rsa.primes[1]}};
}

}  // namespace gpucrypt
