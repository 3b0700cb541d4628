#include "core/fieldgen/tune/tune.hpp"

#include <fmt/format.h>

#include <set>

#include "core/fieldgen/tune/measure.hpp"

namespace gpucrypt::fieldgen {
namespace {

/// Products grow with the square of the limbs, so only a neighbour of the fewest can win, by its radix.
constexpr int kExtraLimbs = 2;

/// Every block up to this size is tried: it is the most that fits in the registers of ARM or x86-64.
constexpr int kSmallBlocks = 6;

std::set<int> block_sizes(const Request& request, const Layout& layout) {
  if (request.block) return {*request.block};
  const int whole = static_cast<int>(column_blocks(layout, layout.limbs).front().size());
  std::set<int> sizes = {whole, divide_up(whole, 2)};
  for (int size = 1; size <= std::min(whole, kSmallBlocks); ++size) sizes.insert(size);
  return sizes;
}

std::vector<Trial> enumerate(const Request& request) {
  const int fewest = choose_field(request).layout.limbs;
  const int most = request.limbs.value_or(std::min(fewest + kExtraLimbs, kMostLimbs));
  std::vector<Trial> trials;
  for (Layout layout{request.prime, fewest}; layout.limbs <= most; ++layout.limbs) {
    try {
      for (const int block : block_sizes(request, layout))
        trials.push_back({make_field(layout, block, request.headroom)});
    } catch (const BoundFails&) {
      continue;  // Narrower limbs can be too narrow for k.
    }
  }
  return trials;
}

}  // namespace

Ranking tune(const Request& request) {
  Ranking ranking{.trials = enumerate(request)};
  switch (request.target) {
    case Target::c: measure_on_host(ranking); break;
    case Target::cuda: measure_on_gpu(ranking); break;
    case Target::armv6: model_on_armv6(ranking); break;
  }
  std::ranges::stable_sort(ranking.trials, {}, &Trial::cost);
  return ranking;
}

std::string table_of(const Ranking& ranking) {
  const double best = ranking.trials.front().cost;
  const auto row = [&](const std::string& label, double cost) {
    return fmt::format("{:<22}  {:>12.2f}  {:>8.2f}\n", label, cost, cost / best);
  };
  std::string table =
      fmt::format("{}\n\nlimbs  block  headroom  {:>12}  relative\n", ranking.method, ranking.unit);
  for (const auto& [field, cost] : ranking.trials) {
    table +=
        row(fmt::format("{:5}  {:5}  {:8}", field.layout.limbs, field.block, field.bounds.headroom), cost);
  }
  if (ranking.gmp_cost) table += row("GMP multiply, divide", *ranking.gmp_cost);
  return table;
}

}  // namespace gpucrypt::fieldgen
