// Modular exponentiation. An item's input is laid out as `ModexpLayout` says, and its output is as long as
// the modulus's size class. Numbers are limbs, least significant first.
#pragma once

#include <optional>

#include "core/engine/problem.hpp"
#include "core/families/integers/size_classes.hpp"
#include "core/plumbing/support/integer.hpp"
#include "kernels/codecs/integers.hpp"

namespace gpucrypt {

/// The values for items that bring none of their own.
using SharedOperands = ForModexp<std::optional<Integer>>;

class ModexpProblem final : public Problem {
 public:
  static constexpr std::string_view kTask = "modexp";

  struct Shape {
    ForModexp<int> bits;  ///< Public bounds on the lengths.
    ForModexp<bool> own;  ///< Whether each item brings the operand.
    bool even;            ///< Whether the modulus is.

    auto operator<=>(const Shape&) const = default;
  };

  /// `shared` has each operand that the items do not bring.
  ModexpProblem(const Shape& shape, SharedOperands shared);

  const Shape& shape() const { return shape_; }
  const SharedOperands& shared() const { return shared_; }
  ModexpLayout layout() const;

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  Shape shape_;
  SharedOperands shared_;
};

/// Sorts the exponentiations of one job into problems. Thread-safe.
class ModexpSorter {
 public:
  /// Needs no value above `kMaxModexpBits`, and no modulus of zero.
  explicit ModexpSorter(SharedOperands shared);

  const SharedOperands& shared() const { return shared_; }

  /// The problems of items that bring what is not shared, at the length of a shared modulus or else at the
  /// usual lengths.
  std::vector<const Problem*> likely_problems() const;

  /// Its ways are `ModexpClass`es.
  ModexpClasses router(const ForModexp<Column>& operands) const {
    return {operands, shared_bits_, shared_even_};
  }
  const ModexpProblem& problem_for(const ModexpClass& size_class) const;

 private:
  SharedOperands shared_;
  ForModexp<int> shared_bits_;
  bool shared_even_;
  ProblemsByShape<ModexpProblem> problems_;
};

}  // namespace gpucrypt
