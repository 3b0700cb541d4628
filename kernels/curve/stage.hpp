// Makes a stage of a curve and an operation.
#pragma once

#include "kernels/curve/comb.hpp"
#include "kernels/curve/conversion.hpp"
#include "kernels/curve/double_and_add.hpp"
#include "kernels/curve/ladder.hpp"
#include "kernels/curve/sums.hpp"
#include "kernels/curve/table_sum.hpp"
#include "kernels/curve/window.hpp"
#include "kernels/curve/wnaf.hpp"

namespace gpucrypt {

/// As many as leave room for the registers. A fourth block's window tables would overflow the L1 cache.
template <class Curve, class Operation>
constexpr int blocks_per_sm() {
  constexpr int kElementLimbs = LimbsOf<typename Curve::Element>::kLimbs;
  if (kElementLimbs <= 8 &&
      (std::is_same_v<Operation, Comb> || std::is_same_v<Operation, TableSum> || !HasGroupLaw<Curve>))
    return 4;
  constexpr bool kHoldsOnePoint =
      !std::is_same_v<Operation, Ladder> && !std::is_same_v<Operation, DoubleAndAdd>;
  return kElementLimbs <= (kHoldsOnePoint ? 12 : 10) ? 3 : 2;
}

template <class Curve, class Operation>
struct CurveStage {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = blocks_per_sm<Curve, Operation>();
  static constexpr bool kAnyBlockSize = true;
  /// The comb's lanes look up entries for each other.
  static constexpr bool kRunsPadding =
      std::is_same_v<Operation, Comb> && !FieldInWords<typename Curve::Field>;

  Operation operation;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    using Constants = typename Curve::Constants;
    if constexpr (std::is_same_v<Operation, Normalise>) {
      const ItemsOfThread items(batch, thread, operation.items_per_thread);
      if (items.count > 0) run(Curve(batch.constants<Constants>(items[0])), operation, batch, items);
    } else if (kRunsPadding || thread.index < batch.items) {
      run(Curve(batch.constants<Constants>(thread.block_start())), operation, batch, thread.index);
    }
  }
};

}  // namespace gpucrypt
