#include "core/families/integers/bigint_plans.hpp"

#include <fmt/format.h>

#include "core/engine/library_row.hpp"
#include "core/families/integers/bigint_library.hpp"
#include "core/families/integers/shared_power.hpp"
#include "kernels/any_length/montgomery_product.hpp"
#include "kernels/any_length/stages.hpp"

namespace gpucrypt {
namespace {

const BigintProblem& as_bigint(const Problem& problem) { return static_cast<const BigintProblem&>(problem); }

Program any_length_program(const BigintLayout& layout) {
  const auto parts = static_cast<unsigned>(divide_up(layout.limbs, LongArithmetic::kPartLimbs));
  const BigintParameters parameters{layout, std::min<int>(std::bit_ceil(parts), kWarpLanes)};
  const Grid grid{.threads_per_item = parameters.lanes};
  return {.steps = {layout.has_modulus() ? make_step(ModularBigint{parameters}, grid)
                                         : make_step(PlainBigint{parameters}, grid)},
          .scratch_bytes = static_cast<std::size_t>(kLimbBytes * parameters.scratch_limbs())};
}

Program fios_program(const BigintLayout& layout) {
  const ProductParameters parameters{layout, 1};
  return {.steps = {layout.limbs <= 8 ? make_step(FiosProduct<8>{parameters})
                                      : make_step(FiosProduct<12>{parameters})}};
}

template <template <int> class Stage>
Program lanes_program(const BigintLayout& layout) {
  const LaneShape shape = LaneShape::for_bits(kLimbBits * layout.limbs);
  return {.steps = {shape.step<Stage>(1, ProductParameters{layout, shape.lanes})}};
}

/// Serves one operation up to `bits`. With a `sample` that is reduced, it serves only such problems.
Kernel bigint_kernel(Algorithm algorithm, Arith arith, int bits, const BigintProblem::Shape& sample,
                     Program (*program)(const BigintLayout&)) {
  return {.task = BigintProblem::kTask,
          .algorithm = algorithm,
          .arith = arith,
          .sizes = fmt::format("{} to {} bits", name_of(sample.op), bits),
          .constant_time = false,
          .fits =
              [=](const Problem& problem) {
                const BigintProblem::Shape& shape = as_bigint(problem).shape();
                return shape.op == sample.op && shape.bits <= bits && (shape.reduced || !sample.reduced);
              },
          .plan = [=](const Problem& problem,
                      const Tuning&) { return Plan{program(as_bigint(problem).layout())}; },
          .sample = [=] { return std::make_unique<BigintProblem>(sample); }};
}

Algorithm algorithm_of(BigintOp op) {
  using enum BigintOp;
  if (op == add || op == sub || op == cmp) return Algorithm::carry_scan;
  return op == modinv ? Algorithm::lehmer : Algorithm::schoolbook;
}

}  // namespace

void add_bigint_kernels(std::vector<Kernel>& rows) {
  constexpr int kRegisterBits = kLimbBits * kMaxModulusLimbs;
  for (const BigintOp op : {BigintOp::modmul, BigintOp::montmul}) {
    rows.push_back(bigint_kernel(Algorithm::montgomery, Arith::fios, 384, {op, 256, true}, fios_program));
    rows.push_back(bigint_kernel(Algorithm::montgomery, Arith::cios, kRegisterBits, {op, 2048, true},
                                 lanes_program<CiosProduct>));
    rows.push_back(bigint_kernel(Algorithm::montgomery, Arith::sos, kRegisterBits, {op, 2048, true},
                                 lanes_program<SosProduct>));
  }

  // The samples are a row and a half long.
  for (std::size_t index = 0; index < kBigintOpNames.size(); ++index) {
    const auto op = static_cast<BigintOp>(index);
    rows.push_back(
        bigint_kernel(algorithm_of(op), Arith::limbs, kMaxBigintBits, {op, 12288}, any_length_program));
  }

  rows.push_back(library_row(Arith::gmp, fmt::format("to {} bits", kMaxBigintBits), LibraryTiming::variable,
                             make_bigint_routine));
}

}  // namespace gpucrypt
