// The constant matrices of the tensor multipliers.
#pragma once

#include <gmpxx.h>

#include "kernels/bignum/tensor.hpp"
#include "kernels/bignum/wide_tensor.hpp"

namespace gpucrypt {

/// Writes `depth` constants of `bytes` bytes: C[k] = `first` 2^(8 k) mod `modulus`, with byte b at `offset(k,
/// b)`.
template <class Offset>
void write_fold_constants(const mpz_class& first, const mpz_class& modulus, int depth, int bytes,
                          Offset offset, Byte* matrix) {
  constexpr int kWordBytes = sizeof(mp_limb_t);
  mpz_class constant = first % modulus;
  for (int k = 0; k < depth; ++k) {
    for (int byte = 0; byte < bytes; ++byte) {
      const mp_limb_t word = mpz_getlimbn(constant.get_mpz_t(), byte / kWordBytes);
      matrix[offset(k, byte)] = static_cast<Byte>(word >> 8 * (byte % kWordBytes));
    }
    constant = (constant << 8) % modulus;
  }
}

/// For `Tensor`: C[0] is 2^(32 limbs).
inline void write_fold_matrix(const FoldLayout& layout, const mpz_class& modulus, Byte* matrix) {
  const auto offset = [&](int k, int byte) { return layout.offset(k, byte); };
  write_fold_constants(mpz_class(1) << 8 * layout.depth(), modulus, layout.depth(), layout.depth(), offset,
                       matrix);
}

/// For `WideTensor`: C[0] is 2^-1024.
inline void write_wide_fold_matrix(const mpz_class& modulus, Byte* matrix) {
  constexpr int kDepth = WideTensor::kDepth;
  const mpz_class half = (modulus + 1) / 2;
  mpz_class first;
  mpz_powm_ui(first.get_mpz_t(), half.get_mpz_t(), 8UL * kDepth, modulus.get_mpz_t());
  write_fold_constants(first, modulus, kDepth, WideTensor::kLanes * kDepth, WideTensor::offset, matrix);
}

}  // namespace gpucrypt
