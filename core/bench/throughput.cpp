#include "core/bench/throughput.hpp"

#include <algorithm>
#include <random>

namespace gpucrypt {
namespace {

constexpr int kLaunches = 5;

/// Doubles the batch until a launch is long enough to time and, unless that takes too long, is a whole
/// number of waves of thread blocks.
std::size_t filling_batch(Trial& trial, const Reference& reference, const Gpu& gpu) {
  const std::size_t waves = std::size_t{3} * gpu.info().multiprocessors * kGpuTileItems;
  trial.run(reference, 1);
  for (std::size_t batch = waves / 8;; batch *= 2) {
    const double seconds = trial.run(reference, batch).kernel_seconds;
    if (seconds > (batch < waves ? 0.3 : 0.03) || batch >= 16 * waves) return batch;
  }
}

}  // namespace

Throughput measure_throughput(const Kernel& kernel, const ThroughputOptions& options, Gpu* gpu) {
  const std::unique_ptr<Problem> problem = kernel.sample();
  const std::size_t distinct = gpu != nullptr ? 509 : kHostTileItems;
  const Reference reference(*problem, distinct, std::random_device()(), false, options.threads);
  Trial trial(kernel, *problem, options.tuning, gpu);

  Throughput result{.batch = options.batch, .library_per_second = reference.library_items_per_second};
  if (result.batch == 0) result.batch = gpu != nullptr ? filling_batch(trial, reference, *gpu) : distinct;
  std::array<double, kLaunches> rates{};
  for (double& rate : rates) {
    const Trial::Result launch = trial.run(reference, result.batch);
    rate = static_cast<double>(result.batch) / launch.kernel_seconds;
    result.wrong += launch.wrong;
  }
  std::ranges::sort(rates);
  result.per_second = rates[kLaunches / 2];
  result.spread = (rates.back() - rates.front()) / result.per_second;
  return result;
}

}  // namespace gpucrypt
