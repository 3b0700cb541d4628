// Builds plans on ristretto255, from the kernels of Ed25519.
//
// Encoding a point takes a square root, but encoding twice a point only an inversion, which many share. So
// k P is computed as twice (k / 2) P, with the half taken modulo the order.
#pragma once

#include "core/families/points/map_program.hpp"

namespace gpucrypt {

class RistrettoProgram : public MapProgram<Ristretto> {
 public:
  /// `problem` must outlast it.
  explicit RistrettoProgram(const ScaledProblem& problem);

  /// A bad encoding settles its item's status.
  Place decode_elements(const Place& encoded);

  // These write the encodings of the results.

  Plan finish_unscaled(const Place& points);
  /// Needs points that are decoded or levelled.
  Plan finish_by_window(const Place& points, int width);
  Plan finish_by_comb(const ristretto::Encoding& base, int teeth);

 private:
  Scalars halved_scalars();
  Place add_number(const Integer& number) { return add_constants(number, ristretto::kBytes); }
  Plan finish_doubled(const Place& points);

  const ScaledProblem& problem_;
};

}  // namespace gpucrypt
