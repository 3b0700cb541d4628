// The inverses of many secret numbers modulo a prime, for one inversion and four products each.
#pragma once

#include "core/parameters/curves/secret_scalars.hpp"

namespace gpucrypt {

/// Not for several threads at once.
class BatchInversion {
 public:
  explicit BatchInversion(const Integer& prime);

  /// Needs values below the prime. True if each, times its inverse, has been seen to be 1.
  [[nodiscard]] bool invert(std::span<const SecretScalar> values, std::vector<SecretScalar>& inverses);

 private:
  /// a b / R, where R is 1 followed by as many words as the prime has.
  SecretScalar montgomery_product(const SecretScalar& a, const SecretScalar& b);

  SecretScalars modulo_prime_;
  mp_size_t size_;
  SecretScalar prime_;
  SecretScalar negated_inverse_;  ///< -1 / prime, modulo R.
  SecretVector<mp_limb_t> work_;
};

}  // namespace gpucrypt
