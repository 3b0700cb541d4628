#include "core/families/points/scaled_problems.hpp"

#include "core/plumbing/support/test_values.hpp"

namespace gpucrypt {

ScalarSource ScalarSource::of_each_item(const Curve& curve) {
  ScalarSource source;
  source.bits_ = curve.scalar_bits();
  return source;
}

ScalarSource ScalarSource::of_job(const Curve& curve, const Integer& scalar) {
  ScalarSource source;
  source.bits_ =
      bit_length(scalar) <= curve.scalar_bits() ? curve.scalar_bits() : EcMulProblem::kMaxScalarBits;
  source.shared_.resize(source.bytes());
  to_little_endian(scalar, source.shared_);
  return source;
}

ScalarSource ScalarSource::clamped(ByteView private_key) {
  ScalarSource source;
  source.bits_ = 255;
  source.is_clamped_ = true;
  append(source.shared_, private_key);
  clamp_25519(source.shared_);
  return source;
}

ScaledProblem::ScaledProblem(std::string_view task, std::string name, const Curve& curve,
                             ScalarSource scalars, std::size_t operand_bytes, std::size_t output_bytes)
    : Problem(task, std::move(name), scalars.bytes_in_input() + operand_bytes, output_bytes),
      scalars_(std::move(scalars)),
      plain_(scalars_.is_clamped() ? std::make_unique<X25519Problem>()
                                   : std::make_unique<EcMulProblem>(curve, scalars_.bits())) {}

void ScaledProblem::make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const {
  if (scalars_.bytes_in_input() != 0) plain_->make_test_scalar(values, edge_cases, input);
  if (operand_bytes() != 0) make_test_operand(values, edge_cases, operand_of(input));
}

OneScalarProblem::OneScalarProblem(const Curve& curve, ScalarSource scalar)
    : ScaledProblem(kTask, curve.name, curve, std::move(scalar), PointBytes(curve).packed_bytes(),
                    PointBytes(curve).coordinates_bytes()) {}

void OneScalarProblem::make_test_operand(TestValues& values, bool edge_cases, ByteSpan operand) const {
  plain().make_test_point(values, edge_cases, operand);
}

RistrettoProblem::RistrettoProblem(ScalarSource scalars,
                                   const std::optional<ristretto::Encoding>& shared_base)
    : ScaledProblem(kTask, ristretto::curve().name, ristretto::curve(), std::move(scalars),
                    shared_base ? 0 : ristretto::kBytes, ristretto::kBytes),
      shared_base_(shared_base) {}

/// One even number in four is an element. Edge cases are also the identity, p - 1, odd, or not below p.
void RistrettoProblem::make_test_operand(TestValues& values, bool edge_cases, ByteSpan operand) const {
  const Integer& p = curve().p;
  do {
    to_little_endian(2 * values.below(p / 2 + 1, edge_cases), operand);
  } while (!ristretto::is_valid(operand) && !(edge_cases && values.index(6) == 0));
  if (!edge_cases) return;
  const Integer s = from_little_endian(operand);
  switch (values.index(16)) {
    case 0: return to_little_endian(p - s, operand);
    case 1: return to_little_endian(2 * p - s, operand);
    case 2: return to_little_endian(s + power_of_two(255), operand);
    default: return;
  }
}

}  // namespace gpucrypt
