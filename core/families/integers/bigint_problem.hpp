// The operations of bigint. Items are laid out as `BigintLayout` says, in limbs, least significant first.
#pragma once

#include <array>

#include "core/engine/packer.hpp"
#include "core/families/integers/size_classes.hpp"
#include "kernels/any_length/layout.hpp"

namespace gpucrypt {

/// In the order of `BigintOp`.
inline constexpr auto kBigintOpNames = std::to_array<std::string_view>(
    {"add", "sub", "mul", "divmod", "cmp", "modadd", "modsub", "modmul", "modinv", "montmul"});

inline std::string_view name_of(BigintOp op) { return kBigintOpNames[static_cast<std::size_t>(op)]; }

/// No divisor or modulus is zero, and that of montmul is odd. The status is `ok` or `kNotInvertible`.
class BigintProblem final : public Problem {
 public:
  static constexpr std::string_view kTask = "bigint";

  struct Shape {
    BigintOp op;
    int bits;  ///< The size class of the longest operand.

    /// True for a modmul or montmul that a Montgomery multiplier can take as it is: the modulus is odd, and
    /// both operands are below it.
    bool reduced = false;

    auto operator<=>(const Shape&) const = default;
  };

  explicit BigintProblem(const Shape& shape);

  const Shape& shape() const { return shape_; }
  BigintLayout layout() const;

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  Shape shape_;
};

/// Sorts the items of one operation into problems. Thread-safe.
class BigintSorter {
 public:
  explicit BigintSorter(BigintOp op) : op_(op) {}

  /// Says which operands the operation has.
  BigintLayout layout() const { return {op_, 0}; }

  /// The problem of operands below `modulus`, or of short ones if that is empty.
  const BigintProblem& likely_problem(LimbView modulus) const;

  /// Needs no leading zero limbs, and operands that the operation lacks empty. Throws an ItemError for a
  /// divisor or modulus that the operation cannot take.
  void add(LimbView a, LimbView b, LimbView modulus, Packer& packer) const;

 private:
  const BigintProblem& problem_for(int bits, bool reduced) const;

  BigintOp op_;
  ProblemsByShape<BigintProblem> problems_;
};

/// Throws an ItemError unless `status` is `ok`.
void require_inverse(Status status);

}  // namespace gpucrypt
