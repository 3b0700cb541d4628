// What --device names, and what this machine has.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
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

const std::string& cpu_name();

inline constexpr int kMostThreads = 4096;

/// The cores that this process may run on.
int cpu_cores();
/// How many of them its control groups let it keep busy, rounded up, if they set a limit. `root` is "/".
std::optional<int> cpu_quota(const std::filesystem::path& root);
/// The lesser of the two.
int cpu_threads();

}  // namespace gpucrypt
