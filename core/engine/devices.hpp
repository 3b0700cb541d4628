// What --device names, and what this machine has.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/runtime/gpu.hpp"

namespace gpucrypt {

struct DeviceChoice {
  enum class Kind { automatic, cpu, gpu };

  Kind kind = Kind::automatic;
  std::vector<int> gpus;  ///< Empty for the first usable one. An index may repeat.
};

/// Reads auto, cpu, gpu or gpu:N[,gpu:M...]. Throws a JobError.
DeviceChoice parse_device(std::string_view text);

using Gpus = std::vector<std::shared_ptr<Gpu>>;
using GpuOpener = std::function<Gpus(const std::vector<int>& indices)>;

/// Starts the GPUs of a `DeviceChoice`. Throws a GpuError that says why one cannot be used.
Gpus open_gpus(const std::vector<int>& indices);

std::string cpu_name();

/// The cores that this process may use.
int cpu_threads();

}  // namespace gpucrypt
