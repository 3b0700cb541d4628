#include "core/engine/experience.hpp"

#include <bit>

namespace gpucrypt {
namespace {

constexpr double kQuickestGpuJobSeconds = 0.0004;

/// The CPU is not tried where it is likely to take so many times as long.
constexpr double kHopeless = 3;

/// Four to a doubling. A GPU's time cannot be scaled to another size, since much of it may be fixed.
std::size_t class_of(std::size_t items) {
  const std::size_t shift = std::bit_width(items >> 3);
  return 4 * shift + (items >> shift);
}

}  // namespace

Experience::Start Experience::best_start(std::size_t items, int threads) const {
  const std::scoped_lock lock(mutex_);
  if (item_cost_.saved <= 0) return Start::on_cpu;
  const auto& [on_cpu, on_gpu] = by_size_[class_of(items)];
  const double cpu_seconds =
      (on_cpu.is_known() ? on_cpu.seconds / on_cpu.items : item_cost_.saved / threads) * items;
  const double gpu_seconds = on_gpu.is_known() ? on_gpu.seconds : kQuickestGpuJobSeconds;
  const double margin = on_gpu.is_known() && !on_cpu.is_known() ? kHopeless : 1;
  return cpu_seconds > margin * gpu_seconds ? Start::on_gpu : Start::on_cpu;
}

double Experience::seconds_on_gpu(std::size_t items) const {
  const std::scoped_lock lock(mutex_);
  const Quickest& on_gpu = by_size_[class_of(items)].on_gpu;
  return on_gpu.is_known() ? on_gpu.seconds : 0;
}

Experience::ItemCost Experience::item_cost() const {
  const std::scoped_lock lock(mutex_);
  return item_cost_;
}

void Experience::note_item_cost(const ItemCost& cost) {
  const std::scoped_lock lock(mutex_);
  item_cost_ = cost;
}

void Experience::note_job(Start start, std::size_t items, double seconds) {
  const std::scoped_lock lock(mutex_);
  SizeClass& size_class = by_size_[class_of(items)];
  Quickest& quickest = start == Start::on_cpu ? size_class.on_cpu : size_class.on_gpu;
  if (quickest.jobs == 0 || seconds < quickest.seconds) quickest = {quickest.jobs, seconds, items};
  quickest.jobs += quickest.is_known() ? 0 : 1;
}

}  // namespace gpucrypt
