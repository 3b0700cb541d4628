#include "core/families/signatures/ecdsa/nonce_batch.hpp"

#include "core/families/signatures/ecdsa/rfc6979.hpp"

namespace gpucrypt {

NonceSource::NonceSource(const EcdsaSignProblem& problem)
    : problem_(problem),
      order_bits_(bit_length(problem.curve().order)),
      modulo_order_(problem.curve().order),
      key_(problem.order_bytes()),
      number_(problem.order_bytes()) {}

void NonceSource::draw(ByteView input, SecretScalar& key, SecretScalar& nonce) {
  problem_.read_key(input, key_);
  key = SecretScalar::of_octets(key_);
  copy_reversed(input.first(number_.size()), number_.data());
  Nonces nonces(problem_.hash(), key_, number_);
  do {
    nonces.draw(order_bits_, number_);
    nonce = SecretScalar::of_octets(number_);
  } while (!modulo_order_.is_in_range(nonce));
}

bool NonceBatch::derive(const Group& group, std::size_t first, std::size_t count) {
  first_ = first;
  keys_.resize(count);
  nonces_.resize(count);
  for (std::size_t i = 0; i < count; ++i) source_.draw(group.input(first + i), keys_[i], nonces_[i]);
  return inversion_.invert(nonces_, inverses_);
}

}  // namespace gpucrypt
