// The operations of bigint. Items are laid out as `BigintLayout` says, in limbs, least significant first.
#pragma once

#include <array>

#include "core/engine/problem.hpp"
#include "kernels/codecs/integers.hpp"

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

}  // namespace gpucrypt
