#include "core/signatures/signature_program.hpp"

namespace gpucrypt {

SignatureProgram::SignatureProgram(const Curve& curve, const SignatureMethod& method)
    : CurveProgram(curve, method.kernels),
      generator_(curve.generator),
      method_(method),
      order_bits_(bit_length(curve.order)),
      number_bytes_(PointBytes(curve).coordinate_bytes()) {}

Place SignatureProgram::coordinates_of(const Place& points) {
  const Place coordinates = allocate(2 * number_bytes_);
  to_affine(points, coordinates);
  return coordinates;
}

Place SignatureProgram::times_generator(const Place& k) {
  return coordinates_of(comb(scalars(k), generator_, method_.width));
}

Place SignatureProgram::sum_for_check(const Weights& weights, const AffinePoint& q) {
  const Place left = comb(scalars(weights.of_generator), generator_, method_.width);
  return coordinates_of(add(left, comb(scalars(weights.of_key), q, method_.width)));
}

Place SignatureProgram::plus_generator_vartime(const Weights& weights, const Place& points) {
  return coordinates_of(
      add(comb(scalars(weights.of_generator), generator_, kMaxTeeth, Lookup::vartime), points));
}

Place SignatureProgram::sum_vartime(const Weights& weights, const AffinePoint& q) {
  if (!method_.key_has_table) return sum_vartime(weights, constant_point(q));
  return plus_generator_vartime(weights, comb(scalars(weights.of_key), q, method_.width, Lookup::vartime));
}

Place SignatureProgram::sum_vartime(const Weights& weights, const Place& q) {
  return plus_generator_vartime(weights, window(scalars(weights.of_key), q, method_.width, Lookup::vartime));
}

}  // namespace gpucrypt
