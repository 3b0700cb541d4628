// The check of a signature by a signer, who knows the d of Q = d G. The sum u G + v Q is then t G for
// t = u + v d, which takes one multiplication. But t is the nonce if all is well, and a fault that repeats
// itself, such as a damaged table, would pass. So the check computes (t + c) G - C, for a known C = c G.
#pragma once

#include "kernels/signature/scalar_field.hpp"
#include "kernels/signature/verdict.hpp"

namespace gpucrypt {

/// Writes t + c.
template <int N>
struct FoldKey {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;
  Place order;  ///< Its `MontgomeryConstants`.
  Place key;
  Weights weights;
  Place shift;
  Place folded;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index;
    const ScalarField<N> f(constants_at<MontgomeryConstants<N>>(order, batch, item));
    const auto number = [&](const Place& place) {
      return f.from_limbs(place.of(batch, item).template number<N>());
    };
    const auto t = f.add(number(weights.of_generator), f.mul(number(weights.of_key), number(key)));
    folded.in_scratch(batch, item).set_number(f.to_limbs(f.add(t, number(shift))));
  }
};

}  // namespace gpucrypt
