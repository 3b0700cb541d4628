// Builds the constants of a plan.
#pragma once

#include <type_traits>

#include "core/plumbing/support/integer.hpp"
#include "kernels/bignum/shared_modulus.hpp"

namespace gpucrypt {

/// A GPU streams what starts on a line of its cache more quickly.
inline constexpr std::size_t kCacheLineBytes = 128;

/// Where the matrices and tables start that follow a struct of constants.
template <class Constants>
inline constexpr std::size_t kExtraOffset = round_up(sizeof(Constants), kCacheLineBytes);

/// Makes `bytes` a zeroed `Constants`, with `extra` zero bytes from `kExtraOffset` on.
template <class Constants>
Constants& emplace_constants(SecretBytes& bytes, std::size_t extra = 0) {
  static_assert(std::is_trivially_copyable_v<Constants> && alignof(Constants) <= 16);
  bytes.resize(kExtraOffset<Constants> + extra);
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
