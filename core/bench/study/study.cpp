// The list of studies, and the two that vary the product's own kernels.
#include "core/bench/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/points/plans.hpp"
#include "core/support/error.hpp"
#include "kernels/study/full_radix_opf.hpp"

namespace gpucrypt {
namespace {

using Batches = std::vector<std::size_t>;

struct OpfRow {
  CurveSuite full_radix;
  std::string_view algorithm;
  double published;
};

constexpr OpfRow kOpfRows[] = {
    {{"opf160-montgomery", Curve::Form::montgomery, "sos", full_radix_opf160_ladder}, "ladder", 502'326},
    {{"opf224-montgomery", Curve::Form::montgomery, "sos", full_radix_opf224_ladder}, "ladder", 115'200},
    {{"opf160-edwards", Curve::Form::edwards, "sos", full_radix_opf160_comb}, "comb", 1'411'756},
    {{"opf224-edwards", Curve::Form::edwards, "sos", full_radix_opf224_comb}, "comb", 345'417}};

std::vector<Case> opf_cases(const Batches& /*batches*/) {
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
                         .published = bits == 24 ? std::optional(row.published) : std::nullopt});
      }
    }
  }
  return cases;
}

/// The rivals of `dpf` index their tables by the exponent, as it does.
std::vector<Case> dpf_cases(const Batches& batches) {
  constexpr std::pair<int, double> kPublished[] = {{2048, 42'211}, {3072, 12'151}, {4096, 5'790}};
  constexpr std::pair<std::string_view, int> kMultipliers[] = {
      {"dpf", 4}, {"dpf", 8}, {"cios", 0}, {"tensor", 0}};
  std::vector<Case> cases;
  for (const auto& [bits, published] : kPublished) {
    for (const auto& [arith, lanes] : kMultipliers) {
      const std::string name = fmt::format("RSA-{} {}", bits, arith);
      for (const std::size_t batch : batches) {
        cases.push_back({.kernel = *own_kernels_matching(name + " rsa-private variable-time").front(),
                         .name = lanes != 0 ? fmt::format("{} on {} lanes", name, lanes) : name,
                         .setting = batch != 0 ? fmt::format("batch {}", batch) : "full batch",
                         .tuning = {.lanes = lanes},
                         .batch = batch,
                         .published = arith == "dpf" ? std::optional(published) : std::nullopt});
      }
    }
  }
  return cases;
}

struct Study {
  std::string_view name;
  std::string_view title;
  std::string_view note;
  std::vector<Case> (*cases)(const Batches& batches);
};

constexpr Study kStudies[] = {
    {"placement", "Operands in registers, shared memory or local memory",
     "Published: Giorgi et al., on a GeForce 9800 GX2. A 256-bit multiplication took 81, 80 and 214 ns "
     "there. Their one figure for scalar multiplication stands beside every placement.",
     [](const Batches&) { return placement_cases(); }},
    {"layout", "1024-bit Montgomery multiplication, by method and memory layout",
     "Published: Lee, 2017, on a GTX 1070. Its 17.8 M \"exponentiations\" a second are multiplications, "
     "by its own appendix.",
     [](const Batches&) { return layout_cases(); }},
    {"opf", "Scalar multiplication over optimal prime fields, by radix and block size",
     "Published: Cui et al., on a GTX 285, in radix 2^24.", opf_cases},
    {"dpf", "RSA decryption in double precision, against integers and tensor cores",
     "Published: Dong et al., on a GTX TITAN. Every kernel here is variable-time.", dpf_cases}};

}  // namespace

std::vector<std::string_view> study_names() {
  std::vector<std::string_view> names;
  for (const Study& known : kStudies) names.push_back(known.name);
  return names;
}

Experiment study(std::string_view name, std::string_view filter, std::size_t batch, bool on_gpu) {
  const Study& chosen = *std::ranges::find(kStudies, name, &Study::name);
  std::vector<Case> cases = chosen.cases(batch == 0 && on_gpu ? Batches{512, 4096, 0} : Batches{batch});
  std::erase_if(cases, [filter](const Case& one) { return !matches(one.label(), filter); });
  if (cases.empty()) throw JobError(fmt::format("no case of the {} study matches '{}'", name, filter));
  if (batch != 0) {
    for (Case& one : cases) one.batch = batch;
  }
  return {Experiment::Kind::study, std::string(name), std::string(chosen.title), std::string(chosen.note),
          std::move(cases)};
}

Kernel study_kernel(decltype(Kernel::sample) sample, std::function<Plan(const Problem&)> plan) {
  return {.task = StudyProblem::kTask,
          .constant_time = false,
          .fits = [](const Problem&) { return true; },
          .plan = [make = std::move(plan)](const Problem& problem, const Tuning&) { return make(problem); },
          .sample = std::move(sample)};
}

}  // namespace gpucrypt
