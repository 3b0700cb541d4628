// What the threads of a job measure and count.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "core/engine/kernel.hpp"
#include "kernels/runtime/clock.hpp"
#include "kernels/runtime/stream.hpp"

namespace gpucrypt {

/// The time for which at least one of many overlapping intervals lasted. Thread-safe.
class BusyTime {
 public:
  void add(double start, double end);
  void add_since(double start) { add(start, now()); }
  double seconds() const;

 private:
  mutable std::mutex mutex_;
  std::map<double, double> recent_;  ///< Disjoint intervals, from start to end.
  double older_ = 0;                 ///< The length of those too old to meet a new one.
};

struct KernelUse {
  const Kernel* kernel;
  Tuning tuning;
  bool on_gpu;
  std::uint64_t items;
  int round = 0;  ///< How many kernels the items had passed through before.
};

class Meters {
 public:
  BusyTime parse, to_device, kernel, from_device, write;
  std::atomic<std::uint64_t> recomputed = 0;

  void add(const LaunchTimes& times);
  void count(const KernelUse& use);

  /// The most used first.
  std::vector<KernelUse> uses() const;

 private:
  mutable std::mutex mutex_;
  std::vector<KernelUse> uses_;
};

}  // namespace gpucrypt
