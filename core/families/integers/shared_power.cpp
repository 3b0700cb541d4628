#include "core/families/integers/shared_power.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/engine/constants.hpp"
#include "core/families/integers/fold_matrix.hpp"
#include "core/families/integers/rns_system.hpp"
#include "kernels/power/binary_power.hpp"
#include "kernels/power/dpf_power.hpp"
#include "kernels/rns/power.hpp"

namespace gpucrypt {
namespace {

/// Makes steps of `Stage` with `lanes` threads to a number.
template <class Stage>
auto power_steps(int lanes, int shared_bytes = 0) {
  return [=](PowerParameters parameters) {
    parameters.lanes = lanes;
    return make_step(Stage{parameters},
                     {.threads_per_item = lanes, .parts = parameters.parts, .shared_bytes = shared_bytes});
  };
}

template <class Stage>
auto comb_steps(int lanes, int shared_bytes = 0) {
  return [=](CombParameters parameters) {
    parameters.lanes = lanes;
    return make_step(Stage{parameters}, {.threads_per_item = lanes, .shared_bytes = shared_bytes});
  };
}

template <template <int> class Stage>
auto power_steps(const LaneShape& shape) {
  return [shape](PowerParameters parameters) {
    parameters.lanes = shape.lanes;
    return shape.step<Stage>(parameters.parts, parameters);
  };
}

template <int N>
PowerMethod tensor_method() {
  static constexpr FoldLayout kLayout = Tensor<N>::kLayout;
  using Comb = TensorComb<Tensor<N>>;
  return {.residue = LaneShape::for_bits(kLimbBits * N),
          .radix = power_of_two(kLimbBits),
          .matrix_bytes = kLayout.matrix_quads() * sizeof(Quad),
          .write_matrix = [](const Integer& modulus,
                             Byte* matrix) { write_fold_matrix(kLayout, modulus, matrix); },
          .step = power_steps<TensorPower<N>>(1, kLayout.shared_bytes(TensorPower<N>::kBlockThreads)),
          .comb_step = comb_steps<Comb>(1, kLayout.shared_bytes(Comb::kBlockThreads))};
}

PowerMethod wide_tensor_method() {
  using Comb = TensorComb<WideTensor>;
  constexpr int kLanes = WideTensor::kLanes;
  return {
      .residue = LaneShape::for_bits(PowerMethod::kMaxTensorBits),
      .radix = power_of_two(WideTensor::kRadixBits),
      .matrix_bytes = WideTensor::kMatrixQuads * sizeof(Quad),
      .write_matrix = write_wide_fold_matrix,
      .step = power_steps<WideTensorPower>(kLanes, WideTensor::shared_bytes(WideTensorPower::kBlockThreads)),
      .comb_step = comb_steps<Comb>(kLanes, WideTensor::shared_bytes(Comb::kBlockThreads))};
}

template <class Size>
const RnsSystem& rns_system() {
  static const RnsSystem system(Rns<Size>::layout());
  return system;
}

template <class Size>
PowerMethod rns_method() {
  using Stage = RnsPower<Size>;
  static_assert(Stage::Table::kMaxWindow == PowerMethod::kMaxRnsWindow);
  return {.residue = LaneShape::for_bits(kLimbBits * Stage::kLimbs),
          .radix = rns_system<Size>().radix(),
          .table_bytes = Stage::kTableBytes,
          .matrix_bytes = round_up(Rns<Size>::layout().quads() * sizeof(Quad), kCacheLineBytes),
          .write_matrix =
              [](const Integer& modulus, Byte* constants) {
                rns_system<Size>().write_constants(Size::kDigits == 1 ? modulus : sqrt(modulus), constants);
              },
          .step = power_steps<Stage>(Stage::kThreadsPerItem, Stage::kSharedBytes)};
}

/// Returns `use(size)` for the smallest class that holds `bits`.
template <class Use>
auto with_rns_size(int bits, Use use) {
  if (bits <= 1024) return use(Rns1024{});
  if (bits <= 1536) return use(Rns1536{});
  if (bits <= 2048) return use(Rns2048{});
  if (bits <= 3072) return use(Rns3072{});
  if (bits <= 4096) return use(Rns4096{});
  throw std::logic_error("the modulus is too long for the residue number system");
}

template <class Stage>
PowerMethod dpf_method(int lanes) {
  return {.residue = LaneShape::for_bits(kLimbBits * Stage::kResidueLimbs),
          .radix = power_of_two(Stage::Multiplier::kRadixBits),
          .table_growth = Stage::kTableGrowth,
          .step = power_steps<Stage>(lanes, Stage::kSharedBytes)};
}

template <int Bits>
PowerMethod dpf_method(int lanes) {
  return lanes == 4 ? dpf_method<DpfPower<Bits, 4>>(4) : dpf_method<DpfPower<Bits, 8>>(8);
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
          .step = power_steps<CiosPower>(shape),
          .comb_step = [shape](CombParameters parameters) {
            parameters.lanes = shape.lanes;
            return shape.step<CiosComb>(1, parameters);
          }};
}

PowerMethod PowerMethod::sos(int modulus_bits) {
  const LaneShape shape = LaneShape::for_bits(modulus_bits);
  return {.residue = shape, .radix = shape.radix(), .step = power_steps<SosPower>(shape)};
}

PowerMethod PowerMethod::binary_cios_sos(int modulus_bits) {
  const LaneShape shape = LaneShape::for_bits(modulus_bits);
  return {
      .residue = shape, .radix = shape.radix(), .table_growth = 0, .step = power_steps<BinaryPower>(shape)};
}

PowerMethod PowerMethod::long_sos(int lanes) {
  const LaneShape shape = LaneShape::for_bits(1024 * lanes);
  PowerMethod method{.residue = shape, .radix = shape.radix(), .step = power_steps<SosPower<32>>(lanes)};
  if (lanes == 1) method.step = power_steps<OneLaneSosPower<32>>(lanes);
  return method;
}

PowerMethod PowerMethod::tensor(int modulus_bits) {
  if (modulus_bits <= 1024) return tensor_method<32>();
  if (modulus_bits <= 1536) return tensor_method<48>();
  if (modulus_bits <= 2048) return tensor_method<64>();
  if (modulus_bits <= kMaxTensorBits) return wide_tensor_method();
  throw std::logic_error("the modulus is too long for the tensor multiplier");
}

PowerMethod PowerMethod::rns(int modulus_bits) {
  return with_rns_size(modulus_bits, []<class Size>(Size) { return rns_method<Size>(); });
}

bool PowerMethod::rns_takes(int modulus_bits, const Integer& modulus) {
  return gcd(rns(modulus_bits).radix, modulus) == 1;
}

PowerMethod PowerMethod::rns_of_square(int modulus_bits) {
  return with_rns_size(divide_up(modulus_bits, 2),
                       []<class Size>(Size) { return rns_method<Squared<Size>>(); });
}

bool PowerMethod::rns_of_square_takes(int modulus_bits, const Integer& root) {
  return with_rns_size(divide_up(modulus_bits, 2), [&]<class Size>(Size) {
    const RnsSystem& system = rns_system<Squared<Size>>();
    return gcd(system.product(kBaseM) * system.product(kBaseN), root) == 1;
  });
}

PowerMethod PowerMethod::dpf(int modulus_bits, int lanes) {
  if (modulus_bits <= 1024) return dpf_method<1024>(lanes);
  if (modulus_bits <= 1536) return dpf_method<1536>(lanes);
  if (modulus_bits <= 2048) return dpf_method<2048>(lanes);
  throw std::logic_error("the modulus is too long for the floating-point multiplier");
}

std::size_t PowerMethod::scratch_bytes(const PowerParameters& parameters) const {
  const std::size_t residue_bytes = kLimbBytes * residue.limbs();
  const std::size_t table =
      table_bytes != 0 ? table_bytes : parameters.table_entries() * table_growth * residue_bytes;
  return parameters.parts_before_tables() * residue_bytes + parameters.parts * table;
}

void PowerMethod::prepare(PowerConstants& constants, Byte* matrix, const Integer& modulus,
                          const Integer& exponent, int public_exponent_bits) const {
  set_modulus(constants.modulus, modulus);
  set_exponent(constants.exponent, exponent, std::max(public_exponent_bits, 1));
  to_limbs(radix % modulus, constants.one.limbs);
  constants.matrices_offset = static_cast<int>(matrix - reinterpret_cast<Byte*>(&constants));
  if (write_matrix) write_matrix(modulus, matrix);
}

}  // namespace gpucrypt
