#include "core/fieldgen/layout.hpp"

#include <algorithm>

namespace gpucrypt::fieldgen {
namespace {

int stride_of(const Layout& layout) { return layout.alternates() ? 2 : 1; }

}  // namespace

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

std::vector<std::vector<int>> column_blocks(const Layout& layout, int size) {
  const int stride = stride_of(layout);
  std::vector<std::vector<int>> blocks;
  for (int start = 0; start < layout.limbs; start += stride * size) {
    const int end = std::min(start + stride * size, layout.limbs);
    for (int first = start; first < start + stride; ++first) {
      std::vector<int>& block = blocks.emplace_back();
      for (int column = first; column < end; column += stride) block.push_back(column);
    }
  }
  return blocks;
}

std::vector<int> row_order(const Layout& layout) {
  const int stride = stride_of(layout);
  std::vector<int> rows;
  for (int first = 0; first < stride; ++first) {
    for (int row = first; row < layout.limbs; row += stride) rows.push_back(row);
  }
  return rows;
}

}  // namespace gpucrypt::fieldgen
