#include "core/tools/fieldgen/layout.hpp"

#include <algorithm>
#include <numeric>

namespace gpucrypt::fieldgen {

std::vector<int> Layout::widths() const {
  std::vector<int> all(limbs);
  for (int i = 0; i < limbs; ++i) all[i] = width(i);
  return all;
}

Integer Layout::value_of(const std::vector<Integer>& digits) const {
  Integer value;
  for (int i = 0; i < limbs; ++i) value += digits[i] << offset(i);
  return value;
}

Parts equal_parts(const Layout& layout, int size) {
  const int stride = layout.stride();
  Parts parts;
  for (int left = layout.limbs / stride; left > 0; left -= size)
    parts.insert(parts.end(), stride, std::min(size, left));
  return parts;
}

std::vector<std::vector<int>> column_blocks(const Layout& layout, const Parts& parts) {
  const int stride = layout.stride();
  std::vector<int> left(layout.limbs);
  std::iota(left.begin(), left.end(), 0);
  std::vector<std::vector<int>> blocks;
  for (const int size : parts) {
    const int lowest = left.front();
    std::stable_partition(left.begin(), left.end(),
                          [&](int column) { return (column - lowest) % stride == 0; });
    std::ranges::sort(blocks.emplace_back(left.begin(), left.begin() + size));
    left.erase(left.begin(), left.begin() + size);
    std::ranges::sort(left);
  }
  return blocks;
}

std::vector<int> row_order(const Layout& layout) {
  const int stride = layout.stride();
  std::vector<int> rows;
  for (int first = 0; first < stride; ++first) {
    for (int row = first; row < layout.limbs; row += stride) rows.push_back(row);
  }
  return rows;
}

}  // namespace gpucrypt::fieldgen
