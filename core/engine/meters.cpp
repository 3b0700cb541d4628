#include "core/engine/meters.hpp"

#include <algorithm>
#include <functional>

namespace gpucrypt {

void BusyTime::add(double start, double end) {
  // Far more than the blocks that a job has in flight.
  constexpr std::size_t kRecent = 4096;

  const std::scoped_lock lock(mutex_);
  auto next = recent_.upper_bound(start);
  if (next != recent_.begin() && std::prev(next)->second >= start) --next;
  for (; next != recent_.end() && next->first <= end; next = recent_.erase(next)) {
    start = std::min(start, next->first);
    end = std::max(end, next->second);
  }
  recent_[start] = end;
  if (recent_.size() > kRecent) {
    older_ += recent_.begin()->second - recent_.begin()->first;
    recent_.erase(recent_.begin());
  }
}

double BusyTime::seconds() const {
  const std::scoped_lock lock(mutex_);
  double total = older_;
  for (const auto& [start, end] : recent_) total += end - start;
  return total;
}

void Meters::add(const LaunchTimes& times) {
  to_device.add(times.started, times.uploaded);
  kernel.add(times.uploaded, times.computed);
  from_device.add(times.computed, times.downloaded);
}

void Meters::count(const KernelUse& use) {
  const std::scoped_lock lock(mutex_);
  for (KernelUse& known : uses_) {
    if (known.kernel == use.kernel && known.on_gpu == use.on_gpu && known.round == use.round) {
      known.items += use.items;
      return;
    }
  }
  uses_.push_back(use);
}

std::vector<KernelUse> Meters::uses() const {
  const std::scoped_lock lock(mutex_);
  std::vector<KernelUse> sorted = uses_;
  std::ranges::stable_sort(sorted, std::greater(), &KernelUse::items);
  return sorted;
}

}  // namespace gpucrypt
