#include "core/families/paillier/sum_tree.hpp"

namespace gpucrypt {
namespace {

/// A list that is still to be added.
struct List {
  Limb start;
  Limb count;
  Limb place_of_sum;
};

std::size_t products(std::span<const List> lists, int doublings) {
  const Limb length = 1U << doublings;
  std::size_t runs = 0;
  for (const List& list : lists) runs += divide_up(std::max<Limb>(list.count, 1), length);
  return runs * (length - 1);
}

/// The longest runs that are mostly full. A level of long ones leaves less for the next.
int best_doublings(std::span<const List> lists, int most) {
  std::size_t needed = 0;
  for (const List& list : lists) needed += std::max<Limb>(list.count, 2) - 1;
  while (most > 1 && products(lists, most) > needed + needed / 4) --most;
  return most;
}

}  // namespace

SumTree::SumTree(const PaillierPublicKey& key) {
  for (int doublings = 1; doublings <= kMostDoublings; ++doublings)
    problems_.emplace_back(key, 1 << doublings);
}

SumTree::Plan SumTree::plan(Terms terms, std::size_t given) {
  Plan plan{.first_sum = given, .rows = given + terms.starts.size()};
  terms.begin_sum();
  std::vector<List> lists;
  for (std::size_t i = 0; i + 1 < terms.starts.size(); ++i)
    lists.push_back({terms.starts[i], terms.starts[i + 1] - terms.starts[i], static_cast<Limb>(given + i)});

  for (std::vector<Limb> places = std::move(terms.places); !lists.empty();) {
    Plan::Level& level = plan.levels.emplace_back(
        Plan::Level{best_doublings(lists, kMostDoublings), {}, std::exchange(places, {})});
    const Limb length = 1U << level.doublings;
    for (const List& list : std::exchange(lists, {})) {
      if (list.count <= length) {
        level.runs.push_back({list.start, list.count, list.place_of_sum});
        continue;
      }
      lists.push_back({static_cast<Limb>(places.size()), divide_up(list.count, length), list.place_of_sum});
      for (Limb done = 0; done < list.count; done += length) {
        places.push_back(static_cast<Limb>(plan.rows++));
        level.runs.push_back({list.start + done, std::min(length, list.count - done), places.back()});
      }
    }
  }
  return plan;
}

Column SumTree::add(Block& block, const Plan& plan, const Column& rows, ByteView earlier) const {
  const Column earlier_rows{
      .data = const_cast<Byte*>(block.put(earlier).data()), .stride = rows.stride, .width = rows.width};
  for (const Plan::Level& level : plan.levels) {
    const AddingRuns codec{block.put(level.runs), block.put(level.places), rows, earlier_rows};
    block.compute_aside(level.runs.size(), {problems_[level.doublings - 1], codec, {}});
  }
  Column sums = rows;
  sums.data = rows.room(plan.first_sum).data();
  return sums;
}

}  // namespace gpucrypt
