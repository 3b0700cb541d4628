// Arithmetic on points on the CPU, by OpenSSL or GMP. A problem must outlast its routine.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/points/problems.hpp"

namespace gpucrypt {

/// OpenSSL multiplies points only on its named Weierstrass curves.
inline bool openssl_multiplies_on(const Curve& curve) {
  return curve.nid != 0 && curve.form == Curve::Form::weierstrass;
}

inline bool multiplies_generator(const EcMulProblem& problem) {
  return problem.shared_base() == problem.curve().generator;
}

/// True if the item's own point needs no check but the curve's equation. Much quicker than
/// `PointBytes::unpack`.
bool has_whole_point_in_range(const EcMulProblem& problem, ByteView input);

std::unique_ptr<Routine> make_openssl_ecmul_routine(const EcMulProblem& problem);
std::unique_ptr<Routine> make_openssl_x25519_routine(const X25519Problem& problem);

// Variable-time.
std::unique_ptr<Routine> make_gmp_ecmul_routine(const EcMulProblem& problem);
std::unique_ptr<Routine> make_gmp_ecadd_routine(const EcAddProblem& problem);

}  // namespace gpucrypt
