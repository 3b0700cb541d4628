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
  Algorithm algorithm;
  std::optional<double> published;
};

constexpr CurveSuite kLadder160{CurveId::opf160_montgomery, Curve::Form::montgomery, Arith::special,
                                full_radix_opf160_ladder};
constexpr CurveSuite kLadder224{CurveId::opf224_montgomery, Curve::Form::montgomery, Arith::special,
                                full_radix_opf224_ladder};
constexpr CurveSuite kCombs160{CurveId::opf160_edwards, Curve::Form::edwards, Arith::special,
                               full_radix_opf160_combs};
constexpr CurveSuite kCombs224{CurveId::opf224_edwards, Curve::Form::edwards, Arith::special,
                               full_radix_opf224_combs};

constexpr OpfRow kOpfRows[] = {
    {kLadder160, Algorithm::ladder, 502'326},   {kLadder224, Algorithm::ladder, 115'200},
    {kCombs160, Algorithm::lim_lee, 1'411'756}, {kCombs224, Algorithm::lim_lee, 345'417},
    {kCombs160, Algorithm::comb, {}},           {kCombs224, Algorithm::comb, {}}};

}  // namespace

std::vector<Case> opf_cases() {
  std::vector<Case> cases;
  for (const OpfRow& row : kOpfRows) {
    const std::string name = fmt::format("{} {}", row.full_radix.name(), name_of(row.algorithm));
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
