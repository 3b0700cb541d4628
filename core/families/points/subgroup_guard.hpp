// A point with a part of small order would show the low bits of the job's secret scalar in its product, so
// such points are refused.
#pragma once

#include <optional>

#include "core/engine/operation.hpp"
#include "core/families/points/scaled_problems.hpp"

namespace gpucrypt {

class SubgroupGuard {
 public:
  /// `curve` must outlast it.
  SubgroupGuard(const Curve& curve, const ScalarSource& scalars);

  /// Multiplies each point by the order, in a first round. Null if the curve needs no such round, or its
  /// order is not known.
  const OneScalarProblem* first_round() const { return times_order_ ? &*times_order_ : nullptr; }

  // These throw an ItemError that starts with `fields`.
  void judge_first_round(const Outcome& outcome, std::string_view fields) const;

  /// X25519 takes points of the twist and of mixed order, which its hashing gives, so only those of small
  /// order can be refused.
  void judge_x25519(ByteView packed, std::string_view fields) const;

 private:
  const Curve& curve_;
  std::optional<OneScalarProblem> times_order_;
  std::vector<SecretBytes> small_orders_;  ///< Their x, on X25519.
};

}  // namespace gpucrypt
