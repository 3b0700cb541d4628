#include "core/families/hash_to_curve/hash_problem.hpp"

#include "core/plumbing/support/test_values.hpp"

namespace gpucrypt {
namespace {

static_assert(HashToCurveProblem::kCapacities.front() >= Expander::kMostSeedBytes);

std::size_t result_bytes(const HashSuite& suite) {
  return suite.map == HashSuite::Map::ristretto ? ristretto::kBytes
                                                : PointBytes(suite.curve()).coordinates_bytes();
}

}  // namespace

HashToCurveProblem::HashToCurveProblem(const Expander& expander, ScalarSource scalars, std::size_t capacity)
    : ScaledProblem(kTask, std::string(expander.suite().name), expander.suite().curve(), std::move(scalars),
                    capacity + sizeof(Limb), result_bytes(expander.suite())),
      expander_(expander) {}

void HashToCurveProblem::put_message(ByteView message, ByteSpan operand) const {
  if (message.size() <= capacity()) {
    copy_to(message, operand.data());
    as_limbs(operand).back() = static_cast<Limb>(message.size());
  } else {
    expander_.write_seed(message, operand);
    as_limbs(operand).back() = kSeedInPlaceOfMessage;
  }
}

SecretBytes HashToCurveProblem::uniform_bytes_of(ByteView operand) const {
  const Limb size = as_limbs(operand).back();
  return size == kSeedInPlaceOfMessage ? expander_.from_seed(operand)
                                       : expander_.from_message(operand.first(size));
}

/// 32 random bytes or, for edge cases, any number up to a little more than fits.
void HashToCurveProblem::make_test_operand(TestValues& values, bool edge_cases, ByteSpan operand) const {
  std::vector<Byte> message(edge_cases ? values.index(capacity() + capacity() / 4) : 32);
  values.fill(message);
  put_message(message, operand);
}

}  // namespace gpucrypt
