// How a field element is cut into limbs, and in which order its columns are summed.
#pragma once

#include <vector>

#include "core/fieldgen/prime.hpp"

namespace gpucrypt::fieldgen {

inline constexpr int kLeastLimbs = 2;
inline constexpr int kMostLimbs = 64;

/// A mixed radix: limb i starts at bit ceil(m i / n).
struct Layout {
  Prime prime;
  int limbs;

  /// Holds beyond the top limb too, where offset(n + i) = m + offset(i).
  int offset(int limb) const { return divide_up(prime.m * limb, limbs); }
  int width(int limb) const { return offset(limb + 1) - offset(limb); }

  /// The product of limbs i and j starts this many bits, 0 or 1, above limb i + j.
  int misalignment(int i, int j) const { return offset(i) + offset(j) - offset(i + j); }

  /// True for a radix such as 25.5 bits, where exactly the products of two odd limbs are misaligned.
  bool alternates() const { return prime.m % limbs != 0 && 2 * prime.m % limbs == 0; }

  std::vector<int> widths() const;

  /// The number that `digits` stand for, which may exceed their widths.
  Integer value_of(const std::vector<Integer>& digits) const;
};

/// The columns in groups of at most `size`, ordered by their first. An alternating radix keeps even and odd
/// columns apart, so that a row of a block needs either a[i] or 2 a[i], never both.
std::vector<std::vector<int>> column_blocks(const Layout& layout, int size);

/// The rows, ordered so that each shares all but one limb of b with the row before it in any block.
std::vector<int> row_order(const Layout& layout);

}  // namespace gpucrypt::fieldgen
