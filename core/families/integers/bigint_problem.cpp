#include "core/families/integers/bigint_problem.hpp"

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/integer.hpp"
#include "core/plumbing/support/test_values.hpp"

namespace gpucrypt {
namespace {

constexpr int kLeastBigintBits = 256;

BigintLayout layout_of(const BigintProblem::Shape& shape) { return {shape.op, shape.bits / kLimbBits}; }

bool is_odd(LimbView number) { return !number.empty() && number.front() % 2 != 0; }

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

const BigintProblem& BigintSorter::likely_problem(LimbView modulus) const {
  return problem_for(bit_length(modulus), modulus.empty() || is_odd(modulus));
}

void BigintSorter::add(LimbView a, LimbView b, LimbView modulus, Packer& packer) const {
  if (op_ == BigintOp::divmod && b.empty()) throw ItemError(ErrorCode::out_of_range, "b: must not be 0");
  if (layout().has_modulus() && modulus.empty()) {
    throw ItemError(ErrorCode::out_of_range, "modulus: must not be 0");
  }
  if (op_ == BigintOp::montmul && !is_odd(modulus)) {
    throw ItemError(ErrorCode::not_invertible, "modulus: must be odd, or the radix has no inverse");
  }
  const BigintProblem& problem =
      problem_for(std::max({bit_length(a), bit_length(b), bit_length(modulus)}),
                  is_odd(modulus) && is_below_vartime(a, modulus) && is_below_vartime(b, modulus));
  const BigintLayout at = problem.layout();
  Limb* const input = as_limbs(packer.add_item(problem)).data();
  copy_to(a, input);
  copy_to(b, input + at.limbs);
  copy_to(modulus, input + at.modulus_start());
}

const BigintProblem& BigintSorter::problem_for(int bits, bool reduced) const {
  const bool multiplies = op_ == BigintOp::modmul || op_ == BigintOp::montmul;
  return problems_.get({op_, size_class(std::max(bits, kLeastBigintBits), 2), reduced && multiplies});
}

void require_inverse(Status status) {
  if (status == Status::ok) return;
  throw ItemError(ErrorCode::not_invertible, "a: has a factor in common with the modulus, so no inverse");
}

}  // namespace gpucrypt
