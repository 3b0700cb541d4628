#include "core/families/integers/bigint_problem.hpp"

#include "core/plumbing/support/integer.hpp"
#include "core/plumbing/support/test_values.hpp"

namespace gpucrypt {
namespace {

BigintLayout layout_of(const BigintProblem::Shape& shape) { return {shape.op, shape.bits / kLimbBits}; }

}  // namespace

BigintProblem::BigintProblem(const Shape& shape)
    : Problem(kTask, "bigint " + std::string(name_of(shape.op)), kLimbBytes * layout_of(shape).input_limbs(),
              kLimbBytes * (layout_of(shape).result_limbs() + layout_of(shape).extra_limbs())),
      shape_(shape) {}

BigintLayout BigintProblem::layout() const { return layout_of(shape_); }

void BigintProblem::make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const {
  const auto below = [&](const Integer& bound) { return values.below(bound, edge_cases); };
  const auto of_about = [&](int bits) {
    const bool shorter = edge_cases && values.index(3) == 0;
    return below(power_of_two(shorter ? 1 + static_cast<int>(values.index(bits)) : bits));
  };
  Integer modulus = std::max(of_about(shape_.bits), Integer(1));
  if (shape_.reduced || shape_.op == BigintOp::montmul) modulus |= 1;
  const Integer a = shape_.reduced ? below(modulus) : of_about(shape_.bits);
  Integer b = shape_.reduced ? below(modulus) : of_about(shape_.bits);
  if (shape_.op == BigintOp::divmod)
    b = std::max(of_about(edge_cases ? shape_.bits : shape_.bits / 2), Integer(1));

  const BigintLayout at = layout();
  const std::span<Limb> limbs = as_limbs(input);
  to_limbs(a, limbs.first(at.limbs));
  if (at.has_b()) to_limbs(b, limbs.subspan(at.limbs, at.limbs));
  if (at.has_modulus()) to_limbs(modulus, limbs.last(at.limbs));
}

}  // namespace gpucrypt
