#include "core/plans/shared_power.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/plans/constants.hpp"
#include "core/plans/fold_matrix.hpp"

namespace gpucrypt {
namespace {

template <int N>
PowerMethod tensor_method() {
  constexpr FoldLayout kLayout = Tensor<N>::kLayout;
  return {.residue = LaneShape::for_bits(kLimbBits * N),
          .radix = power_of_two(kLimbBits),
          .matrix_bytes = kLayout.matrix_quads() * sizeof(Quad),
          .step = [=](PowerParameters parameters) {
            parameters.lanes = 1;
            return make_step(TensorPower<N>{parameters},
                             {.parts = parameters.parts,
                              .shared_bytes = kLayout.shared_bytes(TensorPower<N>::kBlockThreads)});
          }};
}

}  // namespace

LaneShape LaneShape::for_bits(int bits) {
  constexpr LaneShape kClasses[] = {{16, 1}, {12, 2}, {16, 2},  {12, 4}, {16, 4},
                                    {12, 8}, {16, 8}, {12, 16}, {16, 16}};
  for (const LaneShape& shape : kClasses) {
    if (bits <= kLimbBits * shape.limbs()) return shape;
  }
  throw std::logic_error("no size class holds the number");
}

PowerMethod PowerMethod::cios(int modulus_bits) {
  const LaneShape shape = LaneShape::for_bits(modulus_bits);
  return {.residue = shape,
          .radix = shape.radix(),
          .matrix_bytes = 0,
          .step = [shape](PowerParameters parameters) {
            parameters.lanes = shape.lanes;
            return shape.step<CiosPower>(parameters.parts, parameters);
          }};
}

PowerMethod PowerMethod::tensor(int modulus_bits) {
  if (modulus_bits <= 1024) return tensor_method<32>();
  if (modulus_bits <= 1536) return tensor_method<48>();
  if (modulus_bits <= kMaxTensorBits) return tensor_method<64>();
  throw std::logic_error("the modulus is too long for the tensor multiplier");
}

void PowerMethod::prepare(PowerConstants& constants, Byte* matrix, const Integer& modulus,
                          const Integer& exponent, int public_exponent_bits) const {
  set_modulus(constants.modulus, modulus);
  set_exponent(constants.exponent, exponent, std::max(public_exponent_bits, 1));
  to_limbs(radix % modulus, constants.one.limbs);
  constants.fold_matrix_offset = static_cast<int>(matrix - reinterpret_cast<Byte*>(&constants));
  if (matrix_bytes != 0) write_fold_matrix(FoldLayout{residue.limbs()}, modulus, matrix);
}

}  // namespace gpucrypt
