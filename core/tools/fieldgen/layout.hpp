// How a field element is cut into limbs, and in which order its columns are summed.
#pragma once

#include <vector>

#include "core/tools/fieldgen/prime.hpp"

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

  /// 2 for an alternating radix such as 25.5 bits, where exactly the products of two odd limbs are misaligned
  /// and even and odd columns are best summed apart. Else 1.
  int stride() const { return prime.m % limbs != 0 && 2 * prime.m % limbs == 0 ? 2 : 1; }

  std::vector<int> widths() const;

  /// The number that `digits` stand for, which may exceed their widths.
  Integer value_of(const std::vector<Integer>& digits) const;
};

/// How the convolution is split: the number of columns in each block, in the order in which the blocks are
/// summed. Each is at least 1, and they add up to the number of limbs.
using Parts = std::vector<int>;

/// Parts of `size` columns, and last whatever is left over. An alternating radix has each part twice, for its
/// even and its odd columns.
Parts equal_parts(const Layout& layout, int size);

/// The columns of each part. A block starts at the lowest column that no earlier one has, so everything below
/// it can be carried by then. In an alternating radix it goes on with columns of the same parity while there
/// are any, so that its rows need either a[i] or 2 a[i], not both.
std::vector<std::vector<int>> column_blocks(const Layout& layout, const Parts& parts);

/// The rows, ordered so that each shares all but one limb of b with the row before it in any block.
std::vector<int> row_order(const Layout& layout);

}  // namespace gpucrypt::fieldgen
