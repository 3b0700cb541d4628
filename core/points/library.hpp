// Arithmetic on points on the CPU, by OpenSSL or GMP. A problem must outlast its routine.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/points/problems.hpp"

namespace gpucrypt {

/// OpenSSL multiplies points only on its named Weierstrass curves.
inline bool openssl_multiplies_on(const Curve& curve) {
  return curve.nid != 0 && curve.form == Curve::Form::weierstrass;
}

std::unique_ptr<Routine> make_openssl_ecmul_routine(const EcMulProblem& problem);
std::unique_ptr<Routine> make_openssl_x25519_routine(const X25519Problem& problem);

// Variable-time.
std::unique_ptr<Routine> make_gmp_ecmul_routine(const EcMulProblem& problem);
std::unique_ptr<Routine> make_gmp_ecadd_routine(const EcAddProblem& problem);

}  // namespace gpucrypt
