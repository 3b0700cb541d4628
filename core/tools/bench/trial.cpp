#include "core/tools/bench/trial.hpp"

#include <algorithm>

#include "core/engine/library_row.hpp"
#include "core/families/catalog.hpp"
#include "core/plumbing/support/parallel.hpp"
#include "core/plumbing/support/test_values.hpp"

namespace gpucrypt {
namespace {

bool same_result(const Group& a, std::size_t i, const Group& b, std::size_t j) {
  const std::size_t size = a.problem->output_bytes();
  return a.statuses[i] == b.statuses[j] &&
         (a.statuses[i] != Status::ok ||
          std::memcmp(&a.outputs[i * size], &b.outputs[j * size], a.problem->answer_bytes()) == 0);
}

class StudyRoutine final : public ItemRoutine {
 public:
  explicit StudyRoutine(const StudyProblem& problem) : problem_(problem) {}

  Status run(ByteView input, ByteSpan output) override {
    problem_.solve(input, output);
    return Status::ok;
  }

 private:
  const StudyProblem& problem_;
};

std::unique_ptr<Routine> make_study_routine(const StudyProblem& problem) {
  return std::make_unique<StudyRoutine>(problem);
}

}  // namespace

const Kernel& judge_of(const Problem& problem) {
  static const Kernel study_judge = library_row(Arith::gmp, {}, LibraryTiming::variable, make_study_routine);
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
    for (std::size_t i = share; i < count; i += shares) routine->compute(items, i, 1);
  });
}

Trial::Trial(const Kernel& kernel, const Problem& problem, const Tuning& tuning, Gpu* gpu)
    : rows_{kernel, judge_of(problem)},
      kernels_(Selector(
          rows_, {std::string(name_of(kernel.algorithm)), std::string(name_of(kernel.arith)), tuning, true},
          Secrecy::none)),
      gpu_(kernel.is_cpu_only() ? nullptr : gpu),
      group_{.problem = &problem} {
  kernels_.selector.require_match(std::array{&problem});
  if (!kernel.is_library()) program_ = kernels_.plan(rows_.front(), problem, gpu_).program;
}

int Trial::threads_per_item() const {
  int fewest = kWarpLanes;
  for (const Step& step : program_->steps) fewest = std::min(fewest, step.grid.threads_per_item);
  return fewest;
}

void Trial::fill(const Group& known, std::size_t count) {
  group_.inputs.clear();
  group_.statuses.assign(count, Status::unwritten);
  const std::size_t bytes = count * known.problem->input_bytes();
  group_.inputs.reserve(bytes);
  while (const std::size_t left = bytes - group_.inputs.size())
    append(group_.inputs, ByteView(known.inputs).first(std::min(left, known.inputs.size())));
}

Trial::Result Trial::run(const Reference& reference, std::size_t count) {
  const Group& known = reference.items;
  fill(known, count);

  const auto copy_seconds = [&] { return meters_.to_device.seconds() + meters_.from_device.seconds(); };
  const double kernel_before = meters_.kernel.seconds();
  const double copies_before = copy_seconds();
  const double start = now();
  const std::size_t failed_checks = compute(group_);
  const double total_seconds = now() - start;
  return {.wrong = failed_checks + count_differences(group_, known),
          .kernel_seconds = meters_.kernel.seconds() - kernel_before,
          .copy_seconds = copy_seconds() - copies_before,
          .total_seconds = total_seconds};
}

Trial::Result Trial::run_repeated(const Reference& reference, std::size_t count, int repeats) {
  const Group& known = reference.items;
  fill(known, count);
  group_.outputs.assign(count * known.problem->output_bytes(), 0);
  const KernelSet::Ready plan = kernels_.plan(rows_.front(), *known.problem, gpu_);
  Program repeated = *plan.program;
  for (int i = 1; i < repeats; ++i)
    repeated.steps.insert(repeated.steps.end(), plan.program->steps.begin(), plan.program->steps.end());

  const Segment segment{plan.constants, group_.inputs.data(), group_.outputs.data(), group_.statuses.data(),
                        count};
  const LaunchTimes times = gpu_->run(repeated, segment);
  for (std::size_t i = 0; i < count; ++i) group_.statuses[i] = known.statuses[i % known.size()];
  return {.wrong = count_differences(group_, known), .kernel_seconds = times.computed - times.uploaded};
}

std::size_t Trial::compute(Group& group) {
  Executor(kernels_, meters_).run(group, gpu_);
  return meters_.recomputed.exchange(0);
}

}  // namespace gpucrypt
