// A warp's product of byte matrices: wgmma on Hopper, mma.sync on other GPUs, loops on the host.
//
// The left matrix is 16 rows of Depth bytes, held in the warp's registers. The right one lies in shared
// memory in tiles of 8 columns: byte k of column n of tile t is byte k % 16 of quad `matrix_quad(t, n, k)`.
// Below, a lane's group is lane / 4 and its quarter is lane % 4.
#pragma once

#include <cstring>

#include "kernels/target/quad.hpp"
#include "kernels/target/warp.hpp"

namespace gpucrypt::matrix {

inline constexpr int kRows = 16;
inline constexpr int kTileColumns = 8;
inline constexpr int kTilesPerProduct = 8;

#ifndef __CUDA_ARCH__
/// The products of two bytes that this thread has run in the host build, where the GPU has its tensor cores.
inline constinit thread_local std::uint64_t byte_products = 0;
#endif

GC_HD constexpr int matrix_quad(int depth, int tile, int column, int k) {
  return (tile * (depth / 16) + k / 16) * kTileColumns + column;
}

/// steps[s][i] is bytes 32 s + 16 (i / 2) + 4 quarter and up, of row group + 8 (i % 2).
template <int Depth>
struct Rows {
  Limb steps[Depth / 32][4];
};

/// tiles[t][i] is column 2 quarter + i % 2 of tile t, in row group + 8 (i / 2).
struct Sums {
  Limb tiles[kTilesPerProduct][4];
};

/// Call after the block has written the right matrix to shared memory.
GC_HD void publish() {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  ptx::fence_async_proxy();
#endif
  warp::sync_block();
}

/// Reads 16 rows that lie `stride` quads apart in shared memory.
template <int Depth>
GC_HD Rows<Depth> load_rows(const Quad* first, int stride) {
  const int lane = warp::lane();
  Rows<Depth> rows;
  GC_UNROLL
  for (int s = 0; s < Depth / 32; ++s) {
#ifdef __CUDA_ARCH__
    ptx::ldmatrix_x4(rows.steps[s], first + lane % 16 * stride + 2 * s + lane / 16);
#else
    for (int i = 0; i < 4; ++i) {
      rows.steps[s][i] = first[(lane / 4 + 8 * (i % 2)) * stride + 2 * s + i / 2].limbs[lane % 4];
    }
#endif
  }
  return rows;
}

/// Multiplies `rows` by the 8 tiles from `tiles` on. On Hopper all four warps of the block must call it.
template <int Depth>
GC_HD Sums multiply(const Rows<Depth>& rows, const Quad* tiles) {
#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
  // A descriptor holds the address, the step to the next 16 bytes of depth, and the step to the next tile.
  constexpr DoubleLimb kSteps =
      DoubleLimb{matrix_quad(Depth, 0, 0, 16)} << 16 | DoubleLimb{matrix_quad(Depth, 1, 0, 0)} << 32;
  const Limb address = ptx::shared_address(tiles) / sizeof(Quad);
  Sums sums;
  ptx::wgmma_fence();
  GC_UNROLL
  for (int s = 0; s < Depth / 32; ++s) {
    ptx::wgmma_m64n64k32(sums.tiles, rows.steps[s], kSteps + (address + matrix_quad(Depth, 0, 0, 32 * s)),
                         s > 0);
  }
  ptx::wgmma_commit_and_wait();
  GC_UNROLL
  for (int i = 0; i < 4 * kTilesPerProduct; ++i)
    ptx::hide(sums.tiles[i / 4][i % 4]);  // no use before the wait
#elif defined(__CUDA_ARCH__)
  Sums sums{};
  GC_UNROLL
  for (int s = 0; s < Depth / 32; s += 2) {
    GC_UNROLL
    for (int t = 0; t < kTilesPerProduct; ++t) {
      Limb columns[4];
      ptx::ldmatrix_x4(columns, tiles + matrix_quad(Depth, t, 0, 32 * s) + warp::lane());
      ptx::mma_m16n8k32(sums.tiles[t], rows.steps[s], columns[0], columns[1]);
      ptx::mma_m16n8k32(sums.tiles[t], rows.steps[s + 1], columns[2], columns[3]);
    }
  }
#else
  static_assert(sizeof rows <= sizeof(host_warp::Offer));
  std::memcpy(host_warp::offer().limbs, &rows, sizeof rows);
  byte_products += 2 * Depth * 2 * kTilesPerProduct;
  const int lane = warp::lane();
  const host_warp::Offer* group = host_warp::exchange() + lane / 4 * 4;
  Limb whole_rows[2][Depth / 4];
  for (int i = 0; i < Depth / 8; ++i) {
    for (int quarter = 0; quarter < 4; ++quarter)
      whole_rows[i % 2][i / 2 * 4 + quarter] = group[quarter].limbs[i];
  }
  Sums sums;
  for (int column = 0; column < 2 * kTilesPerProduct; ++column) {
    Quad whole_column[Depth / 16];
    for (int k = 0; k < Depth; k += 16) {
      whole_column[k / 16] = tiles[matrix_quad(Depth, column / 2, lane % 4 * 2 + column % 2, k)];
    }
    for (int row = 0; row < 2; ++row) {
      const auto* left = reinterpret_cast<const Byte*>(whole_rows[row]);
      const auto* right = reinterpret_cast<const Byte*>(whole_column);
      Limb sum = 0;
      for (int k = 0; k < Depth; ++k) sum += left[k] * right[k];
      sums.tiles[column / 2][2 * row + column % 2] = sum;
    }
  }
#endif
  return sums;
}

}  // namespace gpucrypt::matrix
