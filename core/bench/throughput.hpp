// Measures one kernel on fresh random inputs, and checks every result.
#pragma once

#include "core/bench/trial.hpp"

namespace gpucrypt {

struct Throughput {
  std::size_t batch;  ///< Items in each launch.
  double per_second;  ///< The median, by kernel time.
  double spread;      ///< The fastest launch less the slowest, as a share of the median.
  double library_per_second;
  std::size_t wrong;
};

struct ThroughputOptions {
  Tuning tuning;
  std::size_t batch = 0;  ///< Zero for one that fills the device.
  int threads = 1;
};

Throughput measure_throughput(const Kernel& kernel, const ThroughputOptions& options, Gpu* gpu);

}  // namespace gpucrypt
