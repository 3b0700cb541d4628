#include "core/families/points/ristretto_program.hpp"

namespace gpucrypt {

RistrettoProgram::RistrettoProgram(const ScaledProblem& problem)
    : MapProgram(named_curve(CurveId::ed25519), ed25519_kernels()), problem_(problem) {}

Place RistrettoProgram::decode_elements(const Place& encoded) {
  const Place points = allocate_points();
  add_map_step(DecodeElements{encoded, points});
  return points;
}

Plan RistrettoProgram::finish_unscaled(const Place& points) {
  add_map_step(EncodeElements{points, output_place(problem_)});
  return finish();
}

Plan RistrettoProgram::finish_by_window(const Place& points, int width) {
  return finish_doubled(window(halved_scalars(), points, width));
}

Plan RistrettoProgram::finish_by_comb(const ristretto::Encoding& base, int teeth) {
  return finish_doubled(comb(halved_scalars(), ristretto::point_of(base), teeth));
}

/// The job's scalar is halved here, once, and comes out three bits shorter than its bytes.
Scalars RistrettoProgram::halved_scalars() {
  const ScalarSource& scalars = problem_.scalars();
  const Integer& order = problem_.curve().order;
  if (scalars.is_shared())
    return {add_number(from_little_endian(scalars.shared()) * (order / 2 + 1) % order), bit_length(order)};
  const HalveScalars job{add_number(order), place_scalars(*this, scalars).place, allocate(scalars.bytes())};
  add_map_step(job);
  return {job.halves, scalars.bits()};
}

Plan RistrettoProgram::finish_doubled(const Place& points) {
  add_map_step(EncodeDoubles{share_inversion(points), output_place(problem_)});
  return finish();
}

}  // namespace gpucrypt
