// The point that a message hashes to, times a scalar if there is one.
#pragma once

#include "core/families/hash_to_curve/expander.hpp"
#include "core/families/points/scaled_problems.hpp"

namespace gpucrypt {

/// The operand is room for `capacity` bytes of a message and then its length, as `HashMessages` reads them.
/// The output and the status are those of `RistrettoProblem` on that group, and else of `EcMulProblem`.
class HashToCurveProblem final : public ScaledProblem {
 public:
  static constexpr std::string_view kTask = "hash-to-curve";

  /// The size classes. A longer message costs less to read where it is than to copy to a GPU, so the host
  /// makes its seed, which the smallest class has room for.
  static constexpr std::array<std::size_t, 2> kCapacities = {76, 252};

  HashToCurveProblem(const Expander& expander, ScalarSource scalars,
                     std::size_t capacity = kCapacities.front());

  const HashSuite& suite() const { return expander_.suite(); }
  const Expander& expander() const { return expander_; }
  std::size_t capacity() const { return operand_bytes() - sizeof(Limb); }

  /// Takes a message of any length. Writes over zeroed memory.
  void put_message(ByteView message, ByteSpan operand) const;

  SecretBytes uniform_bytes_of(ByteView operand) const;

 private:
  void make_test_operand(TestValues& values, bool edge_cases, ByteSpan operand) const override;

  Expander expander_;
};

}  // namespace gpucrypt
