// Picks the kernel for packed items, runs it if that is for the CPU, and lets no failed result through.
#pragma once

#include <map>

#include "core/engine/kernel_set.hpp"
#include "core/engine/meters.hpp"

namespace gpucrypt {

/// Each thread has its own. Its functions throw a JobError or a GpuError.
class Executor {
 public:
  Executor(KernelSet& kernels, Meters& meters) : kernels_(kernels), meters_(meters) {}
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor() { kernels_.return_routines(std::move(routines_)); }

  /// `gpu` is null for the CPU. It may lack a kernel, and the one that is picked is then for the CPU only.
  const Kernel& pick(const Problem& problem, std::size_t items, Gpu* gpu);

  /// Fills in the group's outputs and statuses, and adds to `uses`.
  void run_on_cpu(const Kernel& kernel, Group& group, int round, std::vector<KernelUse>& uses);
  /// Computes again, by other code on the CPU, the items that have failed their check under `used`.
  void recompute_failures(const Kernel& used, Group& group);
  /// All three, for items that no operation has packed.
  void run(Group& group, Gpu* gpu);

  void note_failed_check();
  std::uint64_t recomputed() const { return recomputed_; }

 private:
  Routine& routine(const Kernel& kernel, const Problem& problem);
  void compute(const Kernel& kernel, Group& group, std::size_t first, std::size_t count);
  std::size_t judge_declined(Group& group, const Kernel& used);

  KernelSet& kernels_;
  Meters& meters_;
  std::map<std::tuple<const Problem*, Processor, Load>, const Kernel*> picks_;
  KernelSet::Routines routines_ = kernels_.borrow_routines();
  std::uint64_t recomputed_ = 0;
};

}  // namespace gpucrypt
