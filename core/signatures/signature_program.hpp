// What the plans of ECDSA and Ed25519 share: a curve program with the multiplications that signatures need.
#pragma once

#include "core/points/curve_program.hpp"
#include "core/signatures/ecdsa_problems.hpp"
#include "core/signatures/ed25519_problems.hpp"
#include "kernels/signature/verdict.hpp"

namespace gpucrypt {

/// What a row of the registry and its tuning decide.
struct SignatureMethod {
  const CurveKernels& kernels;

  /// Of the comb that signs, or of the comb or window that multiplies a public key.
  int width;

  /// A verification builds a comb's table for its shared key.
  bool key_has_table;
};

class SignatureProgram : public CurveProgram {
 public:
  SignatureProgram(const Curve& curve, const SignatureMethod& method);

  template <class T>
  Place add_struct(const T& value) {
    return add_constants(bytes_of<T>({&value, 1}));
  }

  /// Room for a scalar.
  Place allocate_number() { return allocate(number_bytes_); }
  Weights allocate_weights() { return {allocate_number(), allocate_number(), allocate_number()}; }

  /// The coordinates of k G, in constant time.
  Place times_generator(const Place& k);

  // The coordinates of the weighted sum of G and Q, for Q fixed or at a place that `decode` returned.

  /// In constant time, since a signature that fails its check must stay secret.
  Place sum_for_check(const Weights& weights, const AffinePoint& q);
  Place sum_vartime(const Weights& weights, const AffinePoint& q);
  Place sum_vartime(const Weights& weights, const Place& q);

 private:
  Scalars scalars(const Place& place) const { return {place, order_bits_}; }
  Place coordinates_of(const Place& points);
  Place plus_generator_vartime(const Weights& weights, const Place& points);

  const AffinePoint& generator_;
  SignatureMethod method_;
  int order_bits_;
  std::size_t number_bytes_;
};

Plan make_plan(const EcdsaSignProblem& problem, const SignatureMethod& method);
Plan make_plan(const EcdsaVerifyProblem& problem, const SignatureMethod& method);
Plan make_plan(const Ed25519SignProblem& problem, const SignatureMethod& method);
Plan make_plan(const Ed25519VerifyProblem& problem, const SignatureMethod& method);

}  // namespace gpucrypt
