// The opf study's cases: the product's kernels over optimal prime fields, and the same in radix 2^32.
#include <fmt/format.h>

#include <algorithm>

#include "core/families/points/plans.hpp"
#include "core/tools/bench/study/study.hpp"
#include "kernels/study/full_radix_opf.hpp"

namespace gpucrypt {
namespace {

struct OpfRow {
  const CurveSuite& full_radix;
  std::string_view algorithm;
  std::optional<double> published;
};

constexpr CurveSuite kLadder160{"opf160-montgomery", Curve::Form::montgomery, "special",
                                full_radix_opf160_ladder};
constexpr CurveSuite kLadder224{"opf224-montgomery", Curve::Form::montgomery, "special",
                                full_radix_opf224_ladder};
constexpr CurveSuite kCombs160{"opf160-edwards", Curve::Form::edwards, "special", full_radix_opf160_combs};
constexpr CurveSuite kCombs224{"opf224-edwards", Curve::Form::edwards, "special", full_radix_opf224_combs};

constexpr OpfRow kOpfRows[] = {{kLadder160, "ladder", 502'326},   {kLadder224, "ladder", 115'200},
                               {kCombs160, "lim-lee", 1'411'756}, {kCombs224, "lim-lee", 345'417},
                               {kCombs160, "comb", {}},           {kCombs224, "comb", {}}};

}  // namespace

std::vector<Case> opf_cases() {
  std::vector<Case> cases;
  for (const OpfRow& row : kOpfRows) {
    const std::string name = fmt::format("{} {}", row.full_radix.name, row.algorithm);
    std::vector<Kernel> full_radix;
    add_curve_suite(row.full_radix, full_radix);
    const std::pair<int, const Kernel&> radices[] = {
        {24, *own_kernels_matching(name + " fips").front()},
        {32, *std::ranges::find(full_radix, row.algorithm, &Kernel::algorithm)}};
    for (const auto& [bits, kernel] : radices) {
      for (const int threads : kBlockSizes) {
        cases.push_back({.kernel = with_block_size(kernel, threads),
                         .name = fmt::format("{} radix 2^{}", name, bits),
                         .setting = fmt::format("block {}", threads),
                         .published = bits == 24 ? row.published : std::nullopt});
      }
    }
  }
  return cases;
}

}  // namespace gpucrypt
