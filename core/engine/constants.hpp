// Builds the constants of a plan.
#pragma once

#include <type_traits>

#include "core/support/integer.hpp"
#include "kernels/bignum/shared_modulus.hpp"

namespace gpucrypt {

/// Makes `bytes` a zeroed `Constants` with `extra` zero bytes after it.
template <class Constants>
Constants& emplace_constants(SecretBytes& bytes, std::size_t extra = 0) {
  static_assert(std::is_trivially_copyable_v<Constants> && alignof(Constants) <= 16);
  bytes.resize(sizeof(Constants) + extra);
  std::memset(bytes.data(), 0, bytes.size());
  return *new (bytes.data()) Constants{};
}

inline void set_modulus(SharedModulus& shared, const Integer& odd) {
  to_limbs(odd, shared.value.limbs);
  shared.negated_inverse = negated_inverse(odd);
}

inline void set_exponent(SharedExponent& shared, const Integer& exponent, int public_bits) {
  to_limbs(exponent, shared.limbs);
  shared.bits = public_bits;
}

}  // namespace gpucrypt
