#include "core/engine/executor.hpp"

#include <algorithm>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/log.hpp"

namespace gpucrypt {
namespace {

bool holds(const Group& group, Status status) {
  return as_text(bytes_of<Status>(group.statuses)).find(static_cast<char>(status)) != std::string_view::npos;
}

Processor processor_of(const Gpu* gpu) {
  if (gpu == nullptr) return Processor::cpu;
  return gpu->info().major == 9 ? Processor::hopper : Processor::gpu;
}

Segment segment_of(Group& group, const Byte* constants, std::size_t first, std::size_t count) {
  return {constants, group.input(first).data(), group.output(first).data(), &group.statuses[first], count};
}

}  // namespace

void Executor::run(Group& group, Gpu* gpu) {
  const Kernel& kernel = pick(*group.problem, group.size(), gpu);
  std::vector<KernelUse> uses;
  if (gpu == nullptr || kernel.is_cpu_only()) return run_on_cpu(kernel, group, 0, uses);
  group.outputs.resize(group.size() * group.problem->output_bytes());
  const KernelSet::Ready plan = kernels_.plan(kernel, *group.problem, gpu);
  meters_.add(gpu->run(*plan.program, segment_of(group, plan.constants, 0, group.size())));
  recompute_failures(kernel, group);
}

void Executor::run_on_cpu(const Kernel& kernel, Group& group, int round, std::vector<KernelUse>& uses) {
  if (group.size() == 0) return;
  group.outputs.resize(group.size() * group.problem->output_bytes());
  compute(kernel, group, 0, group.size());
  const std::size_t declined = judge_declined(group, kernel);
  uses.push_back({&kernel, kernels_.selector.tuning(kernel), false, group.size() - declined, round});
  if (declined != 0)
    uses.push_back({&kernels_.selector.second_opinion(*group.problem, kernel), {}, false, declined, round});
  recompute_failures(kernel, group);
}

const Kernel& Executor::pick(const Problem& problem, std::size_t items, Gpu* gpu) {
  const Processor processor = processor_of(gpu);
  const auto pick_for = [&](Load load) -> const Kernel& {
    const Kernel*& picked = picks_[{&problem, processor, load}];
    if (picked == nullptr) picked = &kernels_.selector.pick(problem, processor, load);
    return *picked;
  };
  const Kernel& best = pick_for(load_of(items));
  return !best.has_large_tables || kernels_.makes_room_for_tables(best, problem, gpu) ? best
                                                                                      : pick_for(Load::many);
}

Routine& Executor::routine(const Kernel& kernel, const Problem& problem) {
  std::unique_ptr<Routine>& made = routines_[{&kernel, &problem}];
  if (!made) made = kernel.routine(problem);
  return *made;
}

void Executor::compute(const Kernel& kernel, Group& group, std::size_t first, std::size_t count) {
  if (kernel.is_library()) {
    Routine& library = routine(kernel, *group.problem);
    const double start = now();
    library.compute(group, first, count);
    return meters_.kernel.add_since(start);
  }
  const KernelSet::Ready plan = kernels_.plan(kernel, *group.problem, nullptr);
  const double start = now();
  run_on_host(*plan.program, segment_of(group, plan.constants, first, count));
  meters_.kernel.add_since(start);
}

/// Returns how many there were.
std::size_t Executor::judge_declined(Group& group, const Kernel& used) {
  if (!holds(group, kDeclined)) return 0;
  const Kernel& judge = kernels_.selector.second_opinion(*group.problem, used);
  std::size_t count = 0;
  for (std::size_t item = 0; item < group.size(); ++item) {
    if (group.statuses[item] != kDeclined) continue;
    compute(judge, group, item, 1);
    if (group.statuses[item] == kDeclined)
      throw JobError(
          fmt::format("no constant-time code takes an item of {}; --variable-time allows other code",
                      group.problem->name()));
    ++count;
  }
  return count;
}

void Executor::note_failed_check() {
  ++recomputed_;
  if (meters_.recomputed++ != 0) return;
  logger().warn(
      "a result failed its check and is computed again. The hardware may be faulty: run 'gpucrypt selftest'");
}

void Executor::recompute_failures(const Kernel& used, Group& group) {
  if (!holds(group, Status::unwritten) && !holds(group, Status::check_failed)) return;
  group.outputs.resize(group.size() * group.problem->output_bytes());
  const Kernel& second = kernels_.selector.second_opinion(*group.problem, used);
  for (std::size_t item = 0; item < group.size(); ++item) {
    Status& status = group.statuses[item];
    if (status == Status::unwritten) {
      throw JobError("a kernel left a result unwritten; run 'gpucrypt selftest', or use --device cpu");
    }
    if (status != Status::check_failed) continue;

    note_failed_check();
    status = Status::unwritten;
    compute(second, group, item, 1);
    if (status == Status::check_failed || status == Status::unwritten || status == kDeclined) {
      throw JobError(
          "a result failed its check on the CPU too, so the key is probably damaged; "
          "try 'openssl pkey -check' on it");
    }
  }
}

}  // namespace gpucrypt
