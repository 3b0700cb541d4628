#include "core/engine/gpu_pool.hpp"

#include "core/plumbing/support/log.hpp"
#include "kernels/runtime/clock.hpp"

namespace gpucrypt {

Gpus GpuPool::open(const std::vector<int>& indices) {
  const std::scoped_lock one_at_a_time(opening_);
  if (!is_warm(indices)) {
    const double start = now();
    Gpus gpus = opener_(indices);
    logger().debug("{} started in {:.2f} s", gpus.front()->info().name, now() - start);
    const std::scoped_lock lock(mutex_);
    warm_[indices] = std::move(gpus);
  }
  const std::scoped_lock lock(mutex_);
  return warm_.at(indices);
}

bool GpuPool::is_warm(const std::vector<int>& indices) const {
  const std::scoped_lock lock(mutex_);
  return warm_.contains(indices);
}

void GpuPool::wipe() {
  std::unique_lock lock(mutex_);
  const auto all = warm_;
  lock.unlock();
  for (const auto& [indices, gpus] : all) {
    for (const auto& gpu : gpus) gpu->wipe();
  }
}

void GpuPool::abandon() {
  try {
    wipe();
  } catch (const GpuError&) {
    return close();
  }
  static auto* const abandoned = new std::multimap<std::vector<int>, Gpus>;
  const std::scoped_lock lock(mutex_);
  abandoned->merge(warm_);
}

void GpuPool::close() {
  const std::scoped_lock lock(opening_, mutex_);
  // Results that lie on a GPU keep its object.
  for (const auto& [indices, gpus] : warm_) {
    for (const auto& gpu : gpus) gpu->free_buffers();
  }
  warm_.clear();
  missed_seconds_ = 0;
}

}  // namespace gpucrypt
