#include "core/engine/kernel_set.hpp"

namespace gpucrypt {

KernelSet::Ready KernelSet::plan(const Kernel& kernel, const Problem& problem, Gpu* gpu) {
  std::unique_lock all(mutex_);
  Entry& entry = entries_[{&kernel, &problem}];
  all.unlock();

  const std::scoped_lock lock(entry.mutex);
  if (!entry.plan) {
    Plan made = kernel.plan(problem, selector.tuning(kernel));
    made.program.input_bytes = static_cast<int>(problem.input_bytes());
    made.program.output_bytes = static_cast<int>(problem.output_bytes());
    entry.plan = std::move(made);
  }
  const Plan& plan = *entry.plan;
  if (gpu == nullptr || plan.constants.empty()) return {&plan.program, plan.constants.data()};
  Gpu::Constants& uploaded = entry.uploads[gpu->info().index];
  if (!uploaded) uploaded = gpu->upload(plan.constants);
  return {&plan.program, uploaded.get()};
}

KernelSet::Routines KernelSet::borrow_routines() {
  const std::scoped_lock lock(mutex_);
  if (idle_routines_.empty()) return {};
  Routines routines = std::move(idle_routines_.back());
  idle_routines_.pop_back();
  return routines;
}

void KernelSet::return_routines(Routines routines) {
  const std::scoped_lock lock(mutex_);
  if (!routines.empty()) idle_routines_.push_back(std::move(routines));
}

void KernelSet::drop_routines() {
  const std::scoped_lock lock(mutex_);
  idle_routines_.clear();
}

}  // namespace gpucrypt
