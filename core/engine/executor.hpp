// Runs groups of items on a GPU or on the calling thread, and lets no failed result through.
#pragma once

#include <map>
#include <span>

#include "core/engine/kernel_set.hpp"
#include "core/engine/meters.hpp"

namespace gpucrypt {

/// Each thread has its own.
class Executor {
 public:
  Executor(KernelSet& kernels, Meters& meters) : kernels_(kernels), meters_(meters) {}
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor() { kernels_.return_routines(std::move(routines_)); }

  /// Fills in the outputs and statuses of `groups`, on `gpu` if it is not null and has a kernel for them.
  /// Groups with equal programs share a launch. Throws a JobError or a GpuError.
  void run(std::span<Group> groups, Gpu* gpu, int round = 0);

  /// Adds one item that did not pass through `run` to the report.
  void count_for_library(const Problem& problem) {
    meters_.count({&kernels_.selector.library(problem), {}, false, 1});
  }

 private:
  struct Launch {
    const Program* program;
    std::vector<Segment> segments;
  };

  const Kernel& pick(const Group& group, Gpu* gpu);
  Routine& routine(const Kernel& kernel, const Problem& problem);
  void run_on_cpu(const Kernel& kernel, Group& group, std::size_t first, std::size_t count);
  void run_on_gpu(Gpu& gpu, const Program& program, std::span<const Segment> segments);
  std::size_t judge_declined(Group& group, const Kernel& used);
  void recompute_failures(Group& group, const Kernel& used);

  KernelSet& kernels_;
  Meters& meters_;
  std::map<std::tuple<const Problem*, Processor, Load>, const Kernel*> picks_;
  KernelSet::Routines routines_ = kernels_.borrow_routines();
};

}  // namespace gpucrypt
