// A warp's products with two constant byte matrices that it uses by turns, a few strips of 16 columns at a
// time. Rows and matrices are laid out as in matrix.hpp.
//
// Hopper's wgmma reads shared memory. Matrices that fit are copied there once; longer ones stream through a
// ring, a piece for each product. Other GPUs have too little shared memory, and feed mma.sync from their
// caches.
#pragma once

#include "kernels/target/matrix.hpp"
#include "kernels/target/ptx_async.hpp"

namespace gpucrypt::matrix {

inline constexpr int kStripColumns = 2 * kTileColumns;

/// Each matrix has `Strips` strips of `Depth` rows, and the second follows the first in memory. A piece is
/// `PieceStrips` strips, or what is left of a matrix. The whole block must multiply by all pieces of the
/// second matrix in order, then by those of the first, and so on in pairs. There may be only one `Pair` in a
/// stage.
template <int Depth, int Strips, int PieceStrips>
class Pair {
 public:
  static constexpr int kStripQuads = Depth * kStripColumns / 16;
  static constexpr int kMatrixQuads = Strips * kStripQuads;

  /// strips[s][4 t + i] is column 2 quarter + i % 2 of tile t of strip s, in row group + 8 (i / 2).
  struct Sums {
    Limb strips[PieceStrips][8];
  };

  /// Also waits for the block, and makes its writes to shared memory visible.
  GC_HD Pair([[maybe_unused]] int in_block, [[maybe_unused]] int block_threads, const Quad* matrices)
      : matrices_(matrices) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    if constexpr (kStreams) {
      if (in_block < kRing) ptx::init_barrier(arrival(in_block));
      publish();
      fetch_start_of(1);
    } else {
      for (int i = in_block; i < 2 * kMatrixQuads; i += block_threads) room()[i] = matrices[i];
    }
#endif
    publish();
  }

  Pair(const Pair&) = delete;
  Pair& operator=(const Pair&) = delete;

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  GC_HD ~Pair() {
    if constexpr (kStreams) await_start_of_second();  // no copy may outlive the block
  }
#endif

  /// Goes on to the first matrix where the second is due.
  GC_HD void skip_second() const {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    if constexpr (kStreams) {
      await_start_of_second();
      warp::sync_block();
      fetch_start_of(0);
    }
#endif
  }

  /// Multiplies `rows` by the piece of matrix `which` that starts at strip `first`.
  GC_HD Sums multiply(const Rows<Depth>& rows, int which, int first) const {
    GC_VERIFY(is_within(which, 0, 1) && is_within(first, 0, Strips - 1) && first % PieceStrips == 0);
    Sums sums;
    if (first + PieceStrips <= Strips) {
      multiply_by<PieceStrips>(sums, rows, which, first);
    } else if constexpr (Strips % PieceStrips != 0) {
      multiply_by<Strips % PieceStrips>(sums, rows, which, first);
    }
    return sums;
  }

 private:
#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
  static constexpr int kMostQuads = (224 << 10) / sizeof(Quad);
  static constexpr int kPieceQuads = PieceStrips * kStripQuads;
  static constexpr int kPieces = divide_up(Strips, PieceStrips);
  static constexpr bool kStreams = 2 * kMatrixQuads > kMostQuads;

  /// The ring's length divides the number of pieces, so that each piece has a fixed place.
  static constexpr int kRing = [] {
    int length = kMostQuads / kPieceQuads;
    while (2 * kPieces % length != 0) --length;
    return length;
  }();

  /// Only sm_90a may declare this much.
  __device__ static Quad* room() {
    __shared__ __align__(128) Quad quads[kStreams ? kRing * kPieceQuads : 2 * kMatrixQuads];
    return quads;
  }

  // Pieces are counted through both matrices and round again.

  /// The barrier that tells when a piece has arrived.
  __device__ static Limb arrival(int piece) {
    __shared__ DoubleLimb barriers[kRing];
    return ptx::shared_address(barriers + piece % kRing);
  }

  /// Starts to copy a piece to its place in the ring.
  __device__ __forceinline__ void fetch(int piece) const {
    const int first = piece % kPieces * kPieceQuads;
    if (threadIdx.x != 0) return;
    ptx::copy_bulk(ptx::shared_address(room() + piece % kRing * kPieceQuads),
                   matrices_ + piece / kPieces % 2 * kMatrixQuads + first,
                   min(kPieceQuads, kMatrixQuads - first) * sizeof(Quad), arrival(piece));
  }

  __device__ __forceinline__ void await(int piece) const {
    ptx::wait_for_phase(arrival(piece), phases_ >> piece % kRing & 1);
    phases_ ^= 1 << piece % kRing;
  }

  __device__ __forceinline__ void fetch_start_of(int which) const {
    GC_UNROLL
    for (int piece = 0; piece < kRing - 1; ++piece) fetch(which * kPieces + piece);
  }

  __device__ __forceinline__ void await_start_of_second() const {
    GC_UNROLL
    for (int piece = 0; piece < kRing - 1; ++piece) await(kPieces + piece);
  }

  template <int Count>
  __device__ __forceinline__ void multiply_by(Sums& sums, const Rows<Depth>& rows, int which,
                                              int first) const {
    const int piece = which * kPieces + first / PieceStrips;
    if constexpr (kStreams) {
      warp::sync_block();  // all warps are done with the piece before, whose place the next copy takes
      await(piece);
      zero_ += blockIdx.z;
    }
    const int start = kStreams ? piece % kRing * kPieceQuads : which * kMatrixQuads + first * kStripQuads;
    // A descriptor holds the address, the step to the next 16 bytes of depth, and the step to the next tile.
    const Limb low =
        ptx::shared_address(room()) / sizeof(Quad) + zero_ + start + (matrix_quad(Depth, 0, 0, 16) << 16);
    constexpr DoubleLimb kHigh = DoubleLimb{matrix_quad(Depth, 1, 0, 0)} << 32;
    ptx::wgmma_fence();
    GC_UNROLL
    for (int s = 0; s < Depth / 32; ++s)
      ptx::wgmma<Count>(sums.strips, rows.steps[s], kHigh | (low + matrix_quad(Depth, 0, 0, 32 * s)), s > 0);
    ptx::wgmma_commit();
    if constexpr (kStreams) fetch(piece + kRing - 1);
    ptx::wgmma_wait();
    GC_UNROLL
    for (int i = 0; i < 8 * Count; ++i) ptx::hide(sums.strips[i / 8][i % 8]);  // no use before the wait
  }

  /// No grid has a third dimension. If it knew that this stays zero, ptxas 13.0 would compute all descriptors
  /// before the loop, and spill them.
  mutable Limb zero_ = 0;
  mutable Limb phases_ = 0;  ///< A bit for each place: the parity of its next arrival.
#elif defined(__CUDA_ARCH__)
  template <int Count>
  __device__ __forceinline__ void multiply_by(Sums& sums, const Rows<Depth>& rows, int which,
                                              int first) const {
    const Limb* const piece = matrices_[which * kMatrixQuads + first * kStripQuads].limbs + warp::lane();
    Limb tiles[2 * Count][4] = {};
    GC_ROLLED  // which puts the rows in local memory, but unrolled it takes minutes to compile
    for (int s = 0; s < Depth / 32; ++s) {
      GC_UNROLL
      for (int t = 0; t < 2 * Count; ++t) {
        const Limb* const columns = piece + 4 * matrix_quad(Depth, t, 0, 32 * s);
        ptx::mma_m16n8k32(tiles[t], rows.steps[s], columns[0], columns[kWarpLanes]);
      }
    }
    GC_UNROLL
    for (int i = 0; i < 8 * Count; ++i) sums.strips[i / 8][i % 8] = tiles[i / 4][i % 4];
  }
#else
  struct Operands {
    const Rows<Depth>* rows;
    Sums* sums;
  };

  /// The first lane works for all, so that each byte is widened only once.
  template <int Count>
  void multiply_by(Sums& sums, const Rows<Depth>& rows, int which, int first) const {
    const Operands own{&rows, &sums};
    std::memcpy(host_warp::offer().limbs, &own, sizeof own);
    const host_warp::Offer* const offers = host_warp::exchange();
    if (warp::lane() == 0) {
      Operands lanes[kWarpLanes];
      for (int lane = 0; lane < kWarpLanes; ++lane) std::memcpy(&lanes[lane], offers[lane].limbs, sizeof own);
      multiply_for_warp(lanes, matrices_ + which * kMatrixQuads + first * kStripQuads, Count);
    }
    warp::sync();
  }

  static void multiply_for_warp(const Operands* lanes, const Quad* piece, int strips) {
    byte_products += kRows * Depth * kStripColumns * strips;
    std::int16_t left[kRows][Depth];
    for (int row = 0; row < kRows; ++row) {
      for (int k = 0; k < Depth; k += 4) {
        const Limb limb = lanes[row % 8 * 4 + k / 4 % 4].rows->steps[k / 32][k / 16 % 2 * 2 + row / 8];
        for (int i = 0; i < 4; ++i) left[row][k + i] = static_cast<Byte>(limb >> 8 * i);
      }
    }
    for (int column = 0; column < kStripColumns * strips; ++column) {
      Quad bytes[Depth / 16];
      for (int k = 0; k < Depth; k += 16)
        bytes[k / 16] = piece[matrix_quad(Depth, column / 8, column % 8, k)];
      std::int16_t right[Depth];
      for (int k = 0; k < Depth; ++k) right[k] = reinterpret_cast<const Byte*>(bytes)[k];
      for (int group = 0; group < 8; ++group) {
        int upper = 0;
        int lower = 0;
        for (int k = 0; k < Depth; ++k) {
          upper += left[group][k] * right[k];
          lower += left[group + 8][k] * right[k];
        }
        Limb* const tile = lanes[4 * group + column % 8 / 2].sums->strips[column / 16] + column / 8 % 2 * 4;
        tile[column % 2] = upper;
        tile[2 + column % 2] = lower;
      }
    }
  }
#endif

  const Quad* matrices_;
};

}  // namespace gpucrypt::matrix
