#include "core/bench/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "core/support/error.hpp"
#include "core/support/names.hpp"
#include "core/support/parallel.hpp"
#include "core/support/test_values.hpp"

namespace gpucrypt {
namespace {

/// A word may start anywhere but after a letter, unless it is a number: "P-256" is not in "secp256k1".
bool has_word(std::string_view label, const std::string& word) {
  for (std::size_t i = 0; i < label.size(); ++i) {
    const bool may_start = i == 0 || std::isalpha(label[i - 1]) == 0 || std::isdigit(label[i]) != 0;
    if (may_start && loose_name(label.substr(i)).starts_with(word)) return true;
  }
  return false;
}

bool has_all_words(std::string_view label, const std::string& filter) {
  std::istringstream words(filter);
  for (std::string word; words >> word;) {
    const bool wanted = word.front() != '!';
    if (has_word(label, loose_name(word.substr(wanted ? 0 : 1))) != wanted) return false;
  }
  return true;
}

bool same_result(const Group& a, std::size_t i, const Group& b, std::size_t j) {
  const std::size_t size = a.problem->output_bytes();
  return a.statuses[i] == b.statuses[j] &&
         (a.statuses[i] != Status::ok || std::memcmp(&a.outputs[i * size], &b.outputs[j * size], size) == 0);
}

class StudyRoutine final : public Routine {
 public:
  explicit StudyRoutine(const Problem& problem) : problem_(static_cast<const StudyProblem&>(problem)) {}

  Status run(ByteView input, ByteSpan output) override {
    problem_.solve(input, output);
    return Status::ok;
  }

 private:
  const StudyProblem& problem_;
};

}  // namespace

std::string label_of(const Kernel& kernel) {
  return fmt::format("{} {} {} {}{}", kernel.task, kernel.sizes, kernel.algorithm, kernel.arith,
                     kernel.constant_time ? "" : " variable-time");
}

bool matches(std::string_view label, std::string_view filter) {
  std::istringstream alternatives{std::string(filter)};
  for (std::string alternative; std::getline(alternatives, alternative, ',');) {
    if (has_all_words(label, alternative)) return true;
  }
  return filter.empty();
}

std::vector<const Kernel*> own_kernels_matching(std::string_view filter) {
  std::vector<const Kernel*> found;
  for (const Kernel& kernel : registry()) {
    if (!kernel.is_library() && matches(label_of(kernel), filter)) found.push_back(&kernel);
  }
  if (found.empty())
    throw JobError(fmt::format("no kernel matches '{}'; 'gpucrypt kernels' lists them", filter));
  return found;
}

const Kernel& judge_of(const Problem& problem) {
  static const Kernel study_judge{
      .task = StudyProblem::kTask,
      .algorithm = Kernel::kLibrary,
      .arith = "gmp",
      .fits = [](const Problem&) { return true; },
      .routine = [](const Problem& posed) { return std::make_unique<StudyRoutine>(posed); }};
  return problem.task() == StudyProblem::kTask ? study_judge : library_kernel(registry(), problem);
}

std::size_t count_differences(const Group& results, const Group& known) {
  std::size_t differences = 0;
  for (std::size_t first = 0; first < results.size(); first += known.size()) {
    const std::size_t count = std::min(known.size(), results.size() - first);
    for (std::size_t i = 0; i < count; ++i) differences += same_result(results, first + i, known, i) ? 0 : 1;
  }
  return differences;
}

Reference::Reference(const Problem& problem, std::size_t count, std::uint64_t seed, bool edge_cases,
                     int threads)
    : items{.problem = &problem} {
  for (std::size_t i = 0; i < count; ++i) items.add();
  items.outputs.resize(count * problem.output_bytes());
  std::ranges::fill(items.outputs, 0);

  // A fixed number of slices, so that a seed gives the same inputs on any machine.
  constexpr std::size_t kSlices = 64;
  parallel_for(kSlices, threads, [&](std::size_t slice) {
    TestValues values(seed * kSlices + slice);
    for (std::size_t i = slice; i < count; i += kSlices) {
      problem.make_test_input(
          values, edge_cases,
          ByteSpan(items.inputs).subspan(i * problem.input_bytes(), problem.input_bytes()));
    }
  });

  const std::size_t shares = std::min<std::size_t>(threads, count);
  parallel_for(shares, threads, [&](std::size_t share) {
    const std::unique_ptr<Routine> routine = judge_of(problem).routine(problem);
    for (std::size_t i = share; i < count; i += shares)
      items.statuses[i] = routine->run(items.input(i), items.output(i));
  });
}

Trial::Trial(const Kernel& kernel, const Problem& problem, const Tuning& tuning, Gpu* gpu)
    : rows_{kernel, judge_of(problem)},
      engine_(Selector(rows_, {std::string(kernel.algorithm), std::string(kernel.arith), tuning, true},
                       Secrecy::none)),
      gpu_(gpu),
      group_{.problem = &problem} {
  engine_.selector.require_match(std::array{&problem});
  engine_.plans.get(rows_.front(), engine_.selector.tuning(rows_.front()), problem, gpu);
}

Trial::Result Trial::run(const Reference& reference, std::size_t count) {
  const Group& known = reference.items;
  group_.inputs.clear();
  group_.statuses.assign(count, Status::unwritten);
  const std::size_t bytes = count * known.problem->input_bytes();
  group_.inputs.reserve(bytes);
  while (const std::size_t left = bytes - group_.inputs.size())
    append(group_.inputs, ByteView(known.inputs).first(std::min(left, known.inputs.size())));

  const Meters& meters = engine_.meters;
  const auto copy_seconds = [&] { return meters.to_device.seconds() + meters.from_device.seconds(); };
  const double kernel_before = meters.kernel.seconds();
  const double copies_before = copy_seconds();
  const double start = now();
  const std::size_t failed_checks = compute(group_);
  const double total_seconds = now() - start;
  return {.wrong = failed_checks + count_differences(group_, known),
          .kernel_seconds = meters.kernel.seconds() - kernel_before,
          .copy_seconds = copy_seconds() - copies_before,
          .total_seconds = total_seconds};
}

std::size_t Trial::compute(Group& group) {
  Executor(engine_).run({&group, 1}, gpu_);
  return engine_.meters.recomputed.exchange(0);
}

}  // namespace gpucrypt
