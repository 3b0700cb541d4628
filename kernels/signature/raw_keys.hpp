// The stages that make the public keys of Ed25519 and X25519 from a comb on the Edwards curve:
//
//     Ed25519   Ed25519Expand a -> a B ->                  affine -> PutRawKey
//     X25519                       k B -> ToMontgomeryX -> affine -> PutRawKey
//
// The curves are birationally equivalent, by u = (1 + y) / (1 - y), which takes B to u = 9 (RFC 7748, section
// 4.1). So a comb can stand in for the ladder, at a fifth of its cost.
#pragma once

#include "kernels/curve/edwards.hpp"
#include "kernels/signature/ed25519.hpp"

namespace gpucrypt {

/// Replaces X / Z by (Z + Y) / (Z - Y), so that one inversion gives u. Only the identity has Z = Y, and no
/// clamped scalar leads there: it is a multiple of 8 below 8 L.
template <PrimeField F>
struct ToMontgomeryX {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;

  Place points;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    using Extended = CompleteEdwards<F>;
    using Point = typename Extended::Point;
    if (thread.index >= batch.items) return;
    const Extended curve(batch.constants<typename Extended::Constants>(thread.index));
    const F& f = curve.f;
    const Cells cells = points.in_scratch(batch, thread.index);
    const Point p = cells.get<Point>();
    cells.put(Point{f.tighten(f.add(p.z, p.y)), p.y, f.tighten(f.sub(p.z, p.y)), p.t});
  }
};

struct PutRawKey {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;

  Place coordinates;
  Place public_key;
  int is_edwards;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    if (thread.index >= batch.items) return;
    const Cells point = coordinates.in_scratch(batch, thread.index);
    public_key.of(batch, thread.index)
        .set_number(is_edwards != 0 ? ed25519::encode(point, false) : half_of(point, 0).number<8>());
  }
};

}  // namespace gpucrypt
