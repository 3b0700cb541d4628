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

Segment segment_of(Group& group, const KernelSet::Ready& plan) {
  return {plan.constants, group.inputs.data(), group.outputs.data(), group.statuses.data(), group.size()};
}

/// Items `first` to `first` + `count` - 1.
Segment part_of(const Segment& whole, const Program& program, std::size_t first, std::size_t count) {
  return {whole.constants, whole.inputs + first * program.input_bytes,
          whole.outputs + first * program.output_bytes, whole.statuses + first, count};
}

}  // namespace

void Executor::run(std::span<Group> groups, Gpu* gpu, int round) {
  std::vector<Launch> launches;
  std::vector<KernelUse> uses;
  for (Group& group : groups) {
    if (group.size() == 0) continue;
    group.outputs.resize(group.size() * group.problem->output_bytes());
    const Kernel& kernel = pick(group, gpu);
    const bool on_gpu = gpu != nullptr && !kernel.is_cpu_only();
    uses.push_back({&kernel, kernels_.selector.tuning(kernel), on_gpu, group.size(), round});
    if (!on_gpu) {
      run_on_cpu(kernel, group, 0, group.size());
      if (const std::size_t declined = judge_declined(group, kernel)) {
        uses.back().items -= declined;
        uses.push_back(
            {&kernels_.selector.second_opinion(*group.problem, kernel), {}, false, declined, round});
      }
      continue;
    }

    const KernelSet::Ready plan = kernels_.plan(kernel, *group.problem, gpu);
    const auto same =
        std::ranges::find_if(launches, [&](const Launch& l) { return *l.program == *plan.program; });
    Launch& launch = same != launches.end() ? *same : launches.emplace_back(Launch{plan.program, {}});
    launch.segments.push_back(segment_of(group, plan));
  }

  for (const Launch& launch : launches) run_on_gpu(*gpu, *launch.program, launch.segments);
  for (Group& group : groups) {
    if (holds(group, Status::unwritten) || holds(group, Status::check_failed))
      recompute_failures(group, pick(group, gpu));
  }
  for (const KernelUse& use : uses) {
    if (use.items != 0) meters_.count(use);
  }
}

const Kernel& Executor::pick(const Group& group, Gpu* gpu) {
  const Processor processor = processor_of(gpu);
  const auto pick_for = [&](Load load) -> const Kernel& {
    const Kernel*& picked = picks_[{group.problem, processor, load}];
    if (picked == nullptr) picked = &kernels_.selector.pick(*group.problem, processor, load);
    return *picked;
  };
  const Kernel& best = pick_for(load_of(group.size()));
  return !best.has_large_tables || kernels_.makes_room_for_tables(best, *group.problem, gpu)
             ? best
             : pick_for(Load::many);
}

Routine& Executor::routine(const Kernel& kernel, const Problem& problem) {
  std::unique_ptr<Routine>& made = routines_[{&kernel, &problem}];
  if (!made) made = kernel.routine(problem);
  return *made;
}

void Executor::run_on_cpu(const Kernel& kernel, Group& group, std::size_t first, std::size_t count) {
  if (kernel.is_library()) {
    Routine& library = routine(kernel, *group.problem);
    const double start = now();
    library.compute(group, first, count);
    return meters_.kernel.add_since(start);
  }
  const KernelSet::Ready plan = kernels_.plan(kernel, *group.problem, nullptr);
  const double start = now();
  run_on_host(*plan.program, part_of(segment_of(group, plan), *plan.program, first, count));
  meters_.kernel.add_since(start);
}

// A launch that does not fit the GPU's memory is halved, down to one tile.
void Executor::run_on_gpu(Gpu& gpu, const Program& program, std::span<const Segment> segments) {
  try {
    const LaunchTimes times = gpu.run(program, segments);
    meters_.to_device.add(times.started, times.uploaded);
    meters_.kernel.add(times.uploaded, times.computed);
    meters_.from_device.add(times.computed, times.downloaded);
    return;
  } catch (const GpuOutOfMemory&) {
    if (segments.size() == 1 && segments.front().count <= kGpuTileItems) throw;
  }
  logger().debug("the GPU is short of memory; halving a launch");
  if (segments.size() > 1) {
    run_on_gpu(gpu, program, segments.first(segments.size() / 2));
    run_on_gpu(gpu, program, segments.subspan(segments.size() / 2));
    return;
  }
  const Segment& whole = segments.front();
  const std::size_t half = whole.count / 2;
  for (const Segment& part :
       {part_of(whole, program, 0, half), part_of(whole, program, half, whole.count - half)}) {
    run_on_gpu(gpu, program, {&part, 1});
  }
}

/// Returns how many there were.
std::size_t Executor::judge_declined(Group& group, const Kernel& used) {
  if (!holds(group, kDeclined)) return 0;
  const Kernel& judge = kernels_.selector.second_opinion(*group.problem, used);
  std::size_t count = 0;
  for (std::size_t item = 0; item < group.size(); ++item) {
    if (group.statuses[item] != kDeclined) continue;
    run_on_cpu(judge, group, item, 1);
    if (group.statuses[item] == kDeclined)
      throw JobError(
          fmt::format("no constant-time code takes an item of {}; --variable-time allows other code",
                      group.problem->name()));
    ++count;
  }
  return count;
}

void Executor::recompute_failures(Group& group, const Kernel& used) {
  const Kernel& second = kernels_.selector.second_opinion(*group.problem, used);
  for (std::size_t item = 0; item < group.size(); ++item) {
    Status& status = group.statuses[item];
    if (status == Status::unwritten) {
      throw JobError("a kernel left a result unwritten; run 'gpucrypt selftest', or use --device cpu");
    }
    if (status != Status::check_failed) continue;

    if (meters_.recomputed++ == 0) {
      logger().warn(
          "a result failed its check and is recomputed on the CPU. The hardware may be faulty: "
          "run 'gpucrypt selftest'");
    }
    status = Status::unwritten;
    run_on_cpu(second, group, item, 1);
    if (status == Status::check_failed || status == Status::unwritten || status == kDeclined) {
      throw JobError(
          "a result failed its check on the CPU too, so the key is probably damaged; "
          "try 'openssl pkey -check' on it");
    }
  }
}

}  // namespace gpucrypt
