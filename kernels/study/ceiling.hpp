// Nothing but wide multiply-adds with carry, or nothing but matrix products, as fast as the device can issue
// them.
#pragma once

#include "kernels/bignum/aggregate.hpp"
#include "kernels/bignum/memory.hpp"
#include "kernels/stage/batch.hpp"
#include "kernels/target/matrix.hpp"

namespace gpucrypt {

/// An item's input is one chain's factors, and its output their sum.
struct MultiplyAdds {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 8;
  static constexpr int kChainLength = 8;
  static constexpr int kChainsPerRound = 64;  ///< So many that the moves around the loop count for little.

  using Factors = Uint<kChainLength>;
  using Sum = Uint<2 * kChainLength>;

  int rounds;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const Factors factors = load<kChainLength>(as_quads(batch.input(thread.index)));
    Sum sum = slice<Sum::kLimbs>(factors);
    GC_ROLLED
    for (int round = 0; round < rounds; ++round) {
      GC_UNROLL
      for (int i = 0; i < kChainsPerRound; ++i) {
        // A factor from the sum keeps the compiler from hoisting the products out of the loop.
        const Limb other = sum[(2 * i + 3) % Sum::kLimbs];
        AddChain chain;
        GC_UNROLL
        for (int j = 0; j < kChainLength; ++j)
          chain.multiply_add(sum[2 * j], sum[2 * j + 1], factors[j], other);
      }
    }
    store(as_quads(batch.output(thread.index)), sum);
    batch.statuses[thread.index] = Status::ok;
  }
};

/// An item's input is its lane's part of the left matrix, and its output mixes the sums.
struct MatrixProducts {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;
  static constexpr int kDepth = 256;
  static constexpr int kColumns = matrix::kTilesPerProduct * matrix::kTileColumns;
  static constexpr int kSharedBytes = kDepth * kColumns;
  static constexpr int kBytesPerRound = matrix::kRows * kDepth * kColumns / kWarpLanes;  ///< For each item.

  using Factors = matrix::Rows<kDepth>;
  using Sum = Uint<4>;

  int rounds;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const Quad* const input = as_quads(batch.input(thread.index));
    Quad* const right = as_quads(thread.shared);
    for (int i = thread.in_block; i < kSharedBytes / 16; i += thread.block_threads) right[i] = input[i % 7];
    matrix::publish();

    const Factors left = unflatten<Factors>(load<kDepth / 8>(input));
    Sum sum{};
    GC_ROLLED
    for (int round = 0; round < rounds; ++round) {
      const matrix::Sums sums = matrix::multiply(left, right);
      GC_UNROLL
      for (int t = 0; t < matrix::kTilesPerProduct; ++t) sum[t % 4] ^= sums.tiles[t][0];
    }
    store(as_quads(batch.output(thread.index)), sum);
    batch.statuses[thread.index] = Status::ok;
  }
};

}  // namespace gpucrypt
