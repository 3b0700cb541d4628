// Scaled problems on the CPU. A problem must outlast its routine.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/points/scaled_problems.hpp"
#include "core/parameters/curves/secret_scalars.hpp"

namespace gpucrypt {

/// Writes the point that an operand stands for, packed, over zeroed memory.
using PointFinder = void (*)(const ScaledProblem& problem, ByteView operand, ByteSpan packed);

/// For each library row of `plain_task` among `rows`, one for `task`, which finds each item's point and
/// leaves the multiplication to that library. They keep its timing.
std::vector<Kernel> rows_over_libraries(std::span<const Kernel> rows, std::string_view plain_task,
                                        std::string_view task, PointFinder find);

/// Constant-time, by libsodium.
class RistrettoRoutine : public ItemRoutine {
 public:
  explicit RistrettoRoutine(const ScaledProblem& problem) : problem_(problem) {}

 protected:
  /// Applies the scalar that `input` has or shares, if any.
  Status multiply(ByteView input, ByteView element, ByteSpan output);

 private:
  const ScaledProblem& problem_;
  const ristretto::Encoding generator_ = ristretto::generator();
  SecretScalars modulo_order_{problem_.curve().order};
};

std::unique_ptr<Routine> make_sodium_ristretto_routine(const RistrettoProblem& problem);

}  // namespace gpucrypt
