// The constant matrix of the tensor multiplier.
#pragma once

#include <gmpxx.h>

#include "kernels/bignum/tensor.hpp"

namespace gpucrypt {

/// Writes C[k] = 2^(32 limbs + 8 k) mod `modulus`, for each byte k of a product's high half.
inline void write_fold_matrix(const FoldLayout& layout, const mpz_class& modulus, Byte* matrix) {
  constexpr int kWordBytes = sizeof(mp_limb_t);
  mpz_class constant = (mpz_class(1) << 8 * layout.depth()) % modulus;
  for (int k = 0; k < layout.depth(); ++k) {
    for (int byte = 0; byte < layout.depth(); ++byte) {
      const mp_limb_t word = mpz_getlimbn(constant.get_mpz_t(), byte / kWordBytes);
      matrix[layout.offset(k, byte)] = static_cast<Byte>(word >> 8 * (byte % kWordBytes));
    }
    constant = (constant << 8) % modulus;
  }
}

}  // namespace gpucrypt
