#include "core/tools/fieldgen/tune/oracle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/test_values.hpp"

namespace gpucrypt::fieldgen {

Worksheet::Worksheet(const Field& field)
    : field_(field), words_(kRows * kElementsInRow * field.layout.limbs) {
  const Maxima largest = scaled(field.bounds.reduced, field.bounds.headroom);
  TestValues values(field.layout.prime.m);
  for (int row = 0; row < kRows; ++row) {
    for (const Element operand : {kA, kB}) {
      std::ranges::transform(largest, element(row, operand).begin(), [&](const Integer& most) {
        return static_cast<Limb>((row == 0 ? most : values.mixed_below(most + 1)).get_ui());
      });
    }
  }
}

std::span<Limb> Worksheet::element(int row, Element which) {
  const int limbs = field_.layout.limbs;
  return words().subspan((row * kElementsInRow + which) * limbs, limbs);
}

std::vector<Integer> Worksheet::limbs_of(int row, Element which) {
  const std::span<Limb> limbs = element(row, which);
  return {limbs.begin(), limbs.end()};
}

void Worksheet::check() {
  const Layout& layout = field_.layout;
  const auto holds = [&](int row, Element result, Element factor) {
    const std::vector<Integer> limbs = limbs_of(row, result);
    const Integer expected = layout.value_of(limbs_of(row, kA)) * layout.value_of(limbs_of(row, factor));
    return std::ranges::equal(limbs, field_.bounds.reduced, std::less_equal{}) &&
           (layout.value_of(limbs) - expected) % layout.prime.value() == 0;
  };
  for (int row = 0; row < kRows; ++row) {
    if (holds(row, kProduct, kB) && holds(row, kSquare, kA)) continue;
    throw JobError(
        fmt::format("the candidate with --limbs {} {} disagrees with GMP: the generator, the "
                    "compiler or the hardware is at fault",
                    layout.limbs, field_.split_option()));
  }
}

}  // namespace gpucrypt::fieldgen
