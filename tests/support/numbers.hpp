// Kernel integers to and from GMP, the tests' oracle.
#pragma once

#include <gmpxx.h>

#include "core/plumbing/support/test_values.hpp"
#include "kernels/bignum/uint.hpp"

namespace gpucrypt::test {

inline mpz_class two_to(int exponent) { return mpz_class(1) << exponent; }

template <int N>
mpz_class to_mpz(const Uint<N>& value) {
  mpz_class result;
  mpz_import(result.get_mpz_t(), N, -1, sizeof(Limb), 0, 0, value.limbs);
  return result;
}

/// Limbs `first` to `first` + N - 1 of `value`.
template <int N>
Uint<N> to_uint(const mpz_class& value, int first = 0) {
  Uint<N> result;
  for (int i = 0; i < N; ++i) result[i] = static_cast<Limb>(mpz_class(value >> 32 * (first + i)).get_ui());
  return result;
}

}  // namespace gpucrypt::test
