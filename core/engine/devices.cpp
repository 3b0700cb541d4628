#include "core/engine/devices.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <charconv>
#include <fstream>

#include "core/engine/host_limits.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {
namespace {

int parse_gpu_index(std::string_view name, std::string_view whole) {
  constexpr std::string_view kPrefix = "gpu:";
  int index = -1;
  if (name.starts_with(kPrefix)) {
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data() + kPrefix.size(), end, index).ptr != end) index = -1;
  }
  if (index < 0)
    throw JobError(fmt::format("--device is auto, cpu, gpu or gpu:N[,gpu:M...], not '{}'", whole));
  return index;
}

std::unique_ptr<Gpu> open_supported(const GpuInfo& gpu) {
  if (!gpu.supported()) {
    throw GpuUnusable(
        fmt::format("{} has compute capability {}.{}, and the kernels need 8.0 (Ampere) or later", gpu.name,
                    gpu.major, gpu.minor));
  }
  return open_gpu(gpu);
}

}  // namespace

DeviceChoice parse_device(std::string_view text) {
  if (text == "auto") return {};
  if (text == "cpu") return {DeviceChoice::Kind::cpu, {}};
  DeviceChoice choice{DeviceChoice::Kind::gpu, {}};
  if (text == "gpu") return choice;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    choice.gpus.push_back(parse_gpu_index(text.substr(start, end - start), text));
    start = end + 1;
  }
  return choice;
}

Gpus open_gpus(const std::vector<int>& indices) {
  const std::vector<GpuInfo> present = list_gpus();
  Gpus opened;
  if (indices.empty()) {
    const auto usable = std::ranges::find_if(present, &GpuInfo::supported);
    opened.push_back(open_supported(usable != present.end() ? *usable : present.front()));
  }
  for (const int index : indices) {
    if (index >= std::ssize(present)) throw GpuError(fmt::format("there is no gpu:{}", index));
    opened.push_back(open_supported(present[index]));
  }
  return opened;
}

const std::string& cpu_name() {
  static const std::string name = []() -> std::string {
    std::ifstream cpuinfo("/proc/cpuinfo");
    for (std::string line; std::getline(cpuinfo, line);) {
      const std::size_t colon = line.find(": ");
      if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
    }
    return "CPU";
  }();
  return name;
}

std::optional<int> cpu_quota(const std::filesystem::path& root) {
  std::optional<int> least;
  const auto heed = [&](std::istream&& quota_file, std::istream* period_file) {
    long quota = 0;
    long period = 0;
    if (!(quota_file >> quota) || !((period_file != nullptr ? *period_file : quota_file) >> period) ||
        quota <= 0 || period <= 0)
      return;
    least = std::min<long>(divide_up(quota, period), least.value_or(kMostThreads));
  };
  for (const std::filesystem::path& group : control_groups(root, "cpu")) {
    heed(std::ifstream(group / "cpu.max"), nullptr);
    std::ifstream period(group / "cpu.cfs_period_us");
    heed(std::ifstream(group / "cpu.cfs_quota_us"), &period);
  }
  return least;
}

int cpu_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

int cpu_threads() {
  static const std::optional<int> quota = cpu_quota("/");
  return std::min(cpu_cores(), quota.value_or(kMostThreads));
}

}  // namespace gpucrypt
