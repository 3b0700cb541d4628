// Makes each plan once for a job, and copies its constants once to each GPU.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "core/engine/kernel.hpp"
#include "kernels/runtime/gpu.hpp"

namespace gpucrypt {

class PlanCache {
 public:
  struct Ready {
    const Program* program;
    const Byte* constants;
  };

  /// The plan for `gpu`, or for the host if that is null. Thread-safe.
  Ready get(const Kernel& kernel, const Tuning& tuning, const Problem& problem, Gpu* gpu);

 private:
  struct Entry {
    std::mutex mutex;
    std::optional<Plan> plan;
    std::map<const Gpu*, const Byte*> uploads;
  };

  std::mutex mutex_;
  std::map<std::pair<const Kernel*, const Problem*>, Entry> entries_;
};

}  // namespace gpucrypt
