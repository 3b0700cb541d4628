// The end of a signature: the places of its hints, row by row, and then where each row ends (FIPS 204,
// algorithms 20 and 21). Hints are public once a try is accepted.
#pragma once

#include "kernels/ml_dsa/polynomial.hpp"
#include "kernels/target/bit_counts.hpp"
#include "kernels/target/declassify.hpp"

namespace gpucrypt::ml_dsa {

/// Needs no more hints than the set allows.
GC_HD void publish_hints(const Parameters& set, const Bitmap* hints, Byte* packed) {
  int count = 0;
  GC_ROLLED
  for (int row = 0; row < set.rows; ++row) {
    GC_ROLLED
    for (int i = 0; i < kDegree / kLimbBits; ++i) {
      for (Limb left = declassify(hints[row].limbs[i]); left != 0; left &= left - 1)
        packed[count++] = static_cast<Byte>(kLimbBits * i + lowest_bit(left));
    }
    packed[set.most_hints + row] = static_cast<Byte>(count);
  }
  GC_VERIFY(count <= set.most_hints);
  while (count < set.most_hints) packed[count++] = 0;
}

/// Sets bits in `hints`, which start as zeros. False unless these are the very bytes that a signer would
/// write for them, since any other form would be a second signature that anybody can make from the first.
GC_HD bool read_hints_vartime(const Parameters& set, const Byte* packed, Bitmap* hints) {
  int count = 0;
  for (int row = 0; row < set.rows; ++row) {
    const int end = packed[set.most_hints + row];
    if (end < count || end > set.most_hints) return false;
    for (int before = -1; count < end; before = packed[count++]) {
      if (packed[count] <= before) return false;
      hints[row].limbs[packed[count] / kLimbBits] |= 1U << packed[count] % kLimbBits;
    }
  }
  return any_bits({packed + count, packed + set.most_hints}) == 0;
}

}  // namespace gpucrypt::ml_dsa
