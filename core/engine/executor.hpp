// Runs groups of items on a GPU or on the calling thread, and lets no failed result through.
#pragma once

#include <map>
#include <span>

#include "core/engine/meters.hpp"
#include "core/engine/plan_cache.hpp"
#include "core/engine/selector.hpp"

namespace gpucrypt {

/// What the executors of one job share. Its problems and GPUs must outlive it.
struct Engine {
  explicit Engine(Selector chosen) : selector(std::move(chosen)) {}

  const Selector selector;
  PlanCache plans;
  Meters meters;
};

/// Each thread has its own.
class Executor {
 public:
  explicit Executor(Engine& engine) : engine_(engine) {}

  /// Fills in the outputs and statuses of `groups`, on `gpu` if it is not null and has a kernel for them.
  /// Groups with equal programs share a launch. Throws a JobError or a GpuError.
  void run(std::span<Group> groups, Gpu* gpu);

  /// Adds one item that did not pass through `run` to the report.
  void count_for_library(const Problem& problem) {
    engine_.meters.count({&engine_.selector.library(problem), {}, false, 1});
  }

 private:
  struct Launch {
    const Program* program;
    std::vector<Segment> segments;
  };

  const Kernel& pick(const Problem& problem, Processor processor);
  Routine& routine(const Kernel& kernel, const Problem& problem);
  void run_library(const Kernel& kernel, Group& group);
  void run_on_gpu(Gpu& gpu, const Program& program, std::span<const Segment> segments);
  void recompute_failures(Group& group);

  Engine& engine_;
  std::map<std::pair<const Problem*, Processor>, const Kernel*> picks_;
  std::map<std::pair<const Kernel*, const Problem*>, std::unique_ptr<Routine>> routines_;
};

}  // namespace gpucrypt
