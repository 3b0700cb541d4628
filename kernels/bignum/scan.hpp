// A CPU's table lookup whose index may be secret.
#pragma once

#include "kernels/bignum/place.hpp"

namespace gpucrypt {

/// Returns the T in `cells_at(index)`, or zeros if `index` is `size` or more. It reads every entry, a
/// whole quad at a time.
template <class T, class CellsAt>
GC_HD T pick_by_scan(int size, Limb index, CellsAt cells_at) {
  Quad picked[kQuadsIn<T>] = {};
  for (int i = 0; i < size; ++i) {
    const Limb wanted = Mask::equal(i, index).bits();
    const Cells cells = cells_at(i);
    for (int q = 0; q < kQuadsIn<T>; ++q) {
      for (int k = 0; k < 4; ++k) picked[q].limbs[k] |= cells.quads[q * cells.stride].limbs[k] & wanted;
    }
  }
  return Cells{picked, 1, kQuadsIn<T>}.get<T>();
}

}  // namespace gpucrypt
