#include "core/engine/job.hpp"

#include <algorithm>

#include "core/support/log.hpp"

namespace gpucrypt {
namespace {

/// A job that no GPU kernel serves does not start a GPU of its own accord.
ScheduleOptions usable_schedule(const JobOptions& options, const Selector& selector,
                                std::span<const Problem* const> problems) {
  ScheduleOptions schedule = options.schedule;
  DeviceChoice::Kind& kind = schedule.device.kind;
  if (kind == DeviceChoice::Kind::gpu && options.kernel.algorithm == Kernel::kLibrary) {
    throw JobError("--kernel library runs only on the CPU; leave out --device, or name another kernel");
  }
  const auto stays = [&](const Problem* problem) {
    return selector.pick(*problem, Processor::gpu).is_library();
  };
  if (kind == DeviceChoice::Kind::automatic && std::ranges::all_of(problems, stays))
    kind = DeviceChoice::Kind::cpu;
  return schedule;
}

JobShape shape_of(const Problem& typical, const Selector& selector, const RecordReader& reader,
                  InputFormat format) {
  const bool lists_files = format == InputFormat::files;
  return {
      .input_bytes = reader.total_bytes(),
      .item_bytes = typical.input_bytes() + typical.output_bytes(),
      .cpu_granule = lists_files || selector.pick(typical, Processor::cpu).is_library() ? 1U : kHostTileItems,
      .lists_files = lists_files};
}

/// The kernels that ran or, for a job with no items, the one that would have.
std::vector<KernelUse> kernels_used(const Engine& engine, const Problem& typical, bool on_gpu) {
  std::vector<KernelUse> uses = engine.meters.uses();
  if (uses.empty()) {
    const Kernel& kernel = engine.selector.pick(typical, on_gpu ? Processor::gpu : Processor::cpu);
    uses.push_back({&kernel, engine.selector.tuning(kernel), on_gpu && !kernel.is_library(), 0});
  }
  return uses;
}

}  // namespace

Report run_job(const Operation& operation, const JobOptions& options) {
  const std::vector<const Problem*> problems = operation.problems();
  const Problem& typical = *problems.front();
  Engine engine(Selector(options.kernels, options.kernel, operation.secrecy()));
  engine.selector.require_match(problems);

  RecordReader reader(options.input);
  const double prepared = now();
  Scheduler scheduler(usable_schedule(options, engine.selector, problems),
                      shape_of(typical, engine.selector, reader, options.input.format));
  Output output(options.output);

  const Tally resumed = output.resumed();
  const auto stops_at = [&](Tally results) { return options.records.fail_fast && results.failed > 0; };
  Tally tally;
  if (stops_at(resumed)) {
    logger().error("a record failed before the job was resumed; leave out --fail-fast to go on past it");
  } else {
    tally =
        Pipeline{operation, options.records, engine, scheduler, reader, output, options.on_progress}.run();
    if (!stops_at(tally)) output.commit();
  }

  const Meters& meters = engine.meters;
  Report report{.command = options.command,
                .threads = scheduler.threads(),
                .kernels = kernels_used(engine, typical, !scheduler.gpus().empty()),
                .items = resumed.records + tally.records,
                .failed = resumed.failed + tally.failed,
                .recomputed = meters.recomputed,
                .resumed = resumed.records,
                .seconds = {.wall = now() - options.started,
                            .startup = prepared - options.started + scheduler.gpu_startup_seconds(),
                            .parse = meters.parse.seconds(),
                            .to_device = meters.to_device.seconds(),
                            .kernel = meters.kernel.seconds(),
                            .from_device = meters.from_device.seconds(),
                            .write = meters.write.seconds()}};
  for (const auto& gpu : scheduler.gpus()) report.gpus.push_back(gpu->info().name);
  return report;
}

}  // namespace gpucrypt
