// The list of studies.
#include "core/tools/bench/study/study.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/plumbing/support/error.hpp"

namespace gpucrypt {
namespace {

using Batches = std::vector<std::size_t>;

struct Study {
  std::string_view name;
  std::string_view title;
  std::string_view note;
  std::vector<Case> (*cases)(const Batches& batches);
};

constexpr Study kStudies[] = {
    {"placement", "Operands in registers, shared memory or local memory",
     "Published: Giorgi et al., on a GeForce 9800 GX2. A 256-bit multiplication took 81, 80 and 214 ns "
     "there. Their one figure for scalar multiplication, by w-NAF, stands beside every placement.",
     [](const Batches&) { return placement_cases(); }},
    {"layout", "1024-bit Montgomery multiplication, by method and memory layout",
     "Published: Lee, 2017, on a GTX 1070. Its 17.8 M \"exponentiations\" a second are multiplications, "
     "by its own appendix.",
     [](const Batches&) { return layout_cases(); }},
    {"opf", "Scalar multiplication over optimal prime fields, by radix and block size",
     "Published: Cui et al., on a GTX 285, in radix 2^24.", [](const Batches&) { return opf_cases(); }},
    {"radix", "Multiplication in words of 24, 29 or 32 bits",
     "After Cui et al., whose GTX 285 multiplied 24 bits at a time. Today's GPUs multiply 32.",
     [](const Batches&) { return radix_cases(); }},
    {"dpf", "RSA decryption in double precision, against integers and tensor cores",
     "Published: Dong et al., on a GTX TITAN. Every kernel here is variable-time.",
     [](const Batches& batches) { return dpf_cases(batches); }}};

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
