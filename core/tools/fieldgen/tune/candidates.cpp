#include "core/tools/fieldgen/tune/candidates.hpp"

#include <algorithm>
#include <set>

namespace gpucrypt::fieldgen {
namespace {

/// Products grow with the square of the limbs, so only a neighbour of the fewest can win, by its radix.
constexpr int kExtraLimbs = 2;

/// Every block up to this size is tried: it is the most that fits in the registers of ARM or x86-64.
constexpr int kSmallBlocks = 6;

/// n columns split in 2^(n - 1) ways, and each costs a compilation. Up to this many, all are tried.
constexpr int kFewColumns = 6;

std::set<int> block_sizes(int columns) {
  std::set<int> sizes = {columns, divide_up(columns, 2)};
  for (int size = 1; size <= std::min(columns, kSmallBlocks); ++size) sizes.insert(size);
  return sizes;
}

/// Each bit of `cuts` says whether a part ends after that column.
std::set<Parts> every_split(int columns) {
  std::set<Parts> splits;
  for (int cuts = 0; cuts < 1 << (columns - 1); ++cuts) {
    Parts parts = {1};
    for (int column = 0; column < columns - 1; ++column) {
      if ((cuts >> column & 1) != 0) parts.push_back(0);
      ++parts.back();
    }
    splits.insert(parts);
  }
  return splits;
}

/// Where a block size does not divide the columns, the shortfall goes to one part or is shared out. The order
/// matters too, since it decides which operands and finished limbs are live together, so a short part goes
/// last, first and in the middle.
std::set<Parts> likely_splits(int columns) {
  std::set<Parts> splits;
  for (const int size : block_sizes(columns)) {
    const int count = divide_up(columns, size);
    Parts one_short(count, size);
    one_short.back() -= count * size - columns;
    Parts shared(count, columns / count);
    std::fill_n(shared.begin(), columns % count, columns / count + 1);
    for (Parts parts : {one_short, shared}) {
      splits.insert(parts);
      splits.emplace(parts.rbegin(), parts.rend());
      std::rotate(parts.begin() + count / 2, parts.end() - 1, parts.end());
      splits.insert(parts);
    }
  }
  return splits;
}

/// Equal parts come first, so that they win a tie.
std::vector<Parts> splits_to_try(const Request& request, const Layout& layout, bool also_unequal) {
  if (request.parts) return {*request.parts};
  if (request.block) return {equal_parts(layout, *request.block)};

  const int columns = layout.limbs / layout.stride();
  std::vector<Parts> splits;
  for (const int size : block_sizes(columns)) splits.push_back(equal_parts(layout, size));
  if (!also_unequal) return splits;
  for (const Parts& split : columns <= kFewColumns ? every_split(columns) : likely_splits(columns)) {
    Parts parts;
    for (const int size : split) parts.insert(parts.end(), layout.stride(), size);
    if (std::ranges::find(splits, parts) == splits.end()) splits.push_back(parts);
  }
  return splits;
}

}  // namespace

std::vector<Field> candidates(const Request& request) {
  const int fewest = choose_field(request).layout.limbs;
  const int most = request.limbs.value_or(std::min(fewest + kExtraLimbs, kMostLimbs));
  std::vector<Field> fields;
  for (Layout layout{request.prime, fewest}; layout.limbs <= most; ++layout.limbs) {
    try {
      for (const Parts& parts : splits_to_try(request, layout, layout.limbs == fewest))
        fields.push_back(make_field(layout, parts, request.headroom));
    } catch (const BoundFails&) {
      continue;  // Narrower limbs can be too narrow for k.
    }
  }
  return fields;
}

}  // namespace gpucrypt::fieldgen
