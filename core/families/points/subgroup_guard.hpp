// A point with a part of small order would show the low bits of the job's secret scalar in its product, so
// such points are refused.
#pragma once

#include <optional>

#include "core/families/points/scaled_problems.hpp"

namespace gpucrypt {

class SubgroupGuard {
 public:
  SubgroupGuard(const Curve& curve, const ScalarSource& scalars);

  /// Multiplies each point by the order, in a first round. Null if the curve needs no such round, or its
  /// order is not known.
  const OneScalarProblem* first_round() const { return times_order_ ? &*times_order_ : nullptr; }

  /// X25519 takes points of the twist and of mixed order, which its hashing gives, so only those of small
  /// order can be refused. These are their x, side by side; on other curves there are none.
  ByteView refused_xs() const { return small_orders_; }

 private:
  std::optional<OneScalarProblem> times_order_;
  SecretBytes small_orders_;
};

}  // namespace gpucrypt
