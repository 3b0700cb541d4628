#include "core/engine/plan_cache.hpp"

namespace gpucrypt {

PlanCache::Ready PlanCache::get(const Kernel& kernel, const Tuning& tuning, const Problem& problem,
                                Gpu* gpu) {
  std::unique_lock all(mutex_);
  Entry& entry = entries_[{&kernel, &problem}];
  all.unlock();

  const std::scoped_lock lock(entry.mutex);
  if (!entry.plan) {
    Plan made = kernel.plan(problem, tuning);
    made.program.input_bytes = static_cast<int>(problem.input_bytes());
    made.program.output_bytes = static_cast<int>(problem.output_bytes());
    entry.plan = std::move(made);
  }
  const Plan& plan = *entry.plan;
  if (gpu == nullptr || plan.constants.empty()) return {&plan.program, plan.constants.data()};

  const Byte*& uploaded = entry.uploads[gpu];
  if (uploaded == nullptr) uploaded = gpu->upload(plan.constants);
  return {&plan.program, uploaded};
}

}  // namespace gpucrypt
