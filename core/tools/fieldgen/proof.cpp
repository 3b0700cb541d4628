#include "core/tools/fieldgen/proof.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace gpucrypt::fieldgen {
namespace {

void require_within(const Routine& routine, const Maxima& output, const Maxima& allowed) {
  for (std::size_t i = 0; i < output.size(); ++i) {
    if (output[i] <= allowed[i]) continue;
    throw BoundFails(BoundFails::Bound::output,
                     fmt::format("{} can return {} in limb {}, above the {} of a valid input", routine.name(),
                                 as_power_of_two(output[i]), i, as_power_of_two(allowed[i])));
  }
}

/// What mul and sqr return depends on what they take, which is made of what they return. This widens the
/// bounds from the limbs' widths until they hold for both, which makes the proof an induction over any chain
/// of calls. They only grow, so they settle or pass what subtraction's padding covers.
Bounds settle_products(const Layout& layout, const Arithmetic& arithmetic, int headroom) {
  Maxima full;
  for (const int width : layout.widths()) full.emplace_back(power_of_two(width) - 1);
  const Maxima covered = scaled(full, kSubtractionPadding);

  Bounds bounds{.reduced = full, .headroom = headroom};
  for (Maxima assumed; assumed != bounds.reduced;) {
    assumed = bounds.reduced;
    const Maxima operand = scaled(assumed, headroom);
    for (const Routine* routine : {&arithmetic.mul, &arithmetic.sqr}) {
      const Reach reach = find_reach(*routine, {operand, operand});
      require_within(*routine, reach.output, covered);
      for (int i = 0; i < layout.limbs; ++i) bounds.reduced[i] = std::max(bounds.reduced[i], reach.output[i]);
      bounds.largest_column = std::max(bounds.largest_column, reach.largest_column);
    }
  }
  return bounds;
}

/// Addition is linear, so one way to split `magnitude` between its operands proves them all.
void prove_linear_routines(const Layout& layout, const Arithmetic& arithmetic, const Maxima& reduced,
                           int magnitude) {
  const auto require = [](const Routine& routine, const std::vector<Maxima>& inputs, const Maxima& allowed) {
    require_within(routine, find_reach(routine, inputs).output, allowed);
  };
  const Maxima loose = scaled(reduced, magnitude);
  const Maxima bytes(layout.prime.bytes(), 0xFF);
  require(arithmetic.add, {scaled(reduced, magnitude - 1), reduced}, loose);
  require(arithmetic.sub, {scaled(reduced, magnitude - kSubtractionPadding), reduced}, loose);
  require(arithmetic.carry, {loose}, reduced);
  require(arithmetic.from_bytes, {bytes}, reduced);
  require(arithmetic.to_bytes, {loose}, bytes);

  // to_bytes begins with the chain of carry, and then subtracts p at most once.
  if (layout.value_of(reduced) >= 2 * layout.prime.value()) {
    throw BoundFails(BoundFails::Bound::output, "a reduced value can reach 2p, which to_bytes does not take");
  }
}

/// The largest count from `least` up that passes `check`, by bisection. Throws if `least` does not.
int largest_passing(int least, const std::function<void(int)>& check) {
  check(least);
  for (int failing = kMostHeadroom + 1; failing - least > 1;) {
    const int middle = std::min(2 * least, (least + failing) / 2);
    try {
      check(middle);
      least = middle;
    } catch (const BoundFails&) {
      failing = middle;
    }
  }
  return least;
}

}  // namespace

Bounds prove(const Layout& layout, const Arithmetic& arithmetic, int least_headroom) {
  const auto least_carry_headroom = [](int headroom) { return std::max(headroom, 1 + kSubtractionPadding); };
  const int headroom = largest_passing(least_headroom, [&](int candidate) {
    const Maxima reduced = settle_products(layout, arithmetic, candidate).reduced;
    prove_linear_routines(layout, arithmetic, reduced, least_carry_headroom(candidate));
  });

  Bounds bounds = settle_products(layout, arithmetic, headroom);
  bounds.carry_headroom = largest_passing(least_carry_headroom(headroom), [&](int candidate) {
    prove_linear_routines(layout, arithmetic, bounds.reduced, candidate);
  });
  return bounds;
}

Maxima scaled(const Maxima& reduced, int magnitude) {
  Maxima maxima = reduced;
  for (Integer& maximum : maxima) maximum *= magnitude;
  return maxima;
}

}  // namespace gpucrypt::fieldgen
