#include "core/engine/devices.hpp"
#include "cli/listing.hpp"
#include "core/plumbing/support/log.hpp"

namespace gpucrypt::cli {
namespace {

using namespace std::string_literals;

int list_devices(const Arguments& arguments) {
  Listing listing({"device", "kind", "name", "usable", "cores", "compute_capability", "memory_mib"});
  listing.add({"cpu"s, "cpu"s, cpu_name(), true, cpu_threads(), {}, {}});
  try {
    for (const GpuInfo& gpu : list_gpus()) {
      listing.add({fmt::format("gpu:{}", gpu.index), "gpu"s, gpu.name, gpu.supported(), gpu.multiprocessors,
                   fmt::format("{}.{}", gpu.major, gpu.minor),
                   static_cast<std::int64_t>(gpu.memory_bytes >> 20)});
    }
  } catch (const GpuUnusable& error) {
    logger().warn("cannot use the GPU: {}", error.what());
  } catch (const GpuError& error) {
    logger().info("no GPU: {}", error.what());
  }
  listing.print(arguments);
  return kSuccess;
}

}  // namespace

Command devices_command() {
  return {
      .name = "devices",
      .summary = "List the CPU and the GPUs",
      .details = "A GPU's cores are its multiprocessors. It is usable from compute capability 8.0 (Ampere).",
      .example = "gpucrypt devices --json",
      .options = {json_option()},
      .run = list_devices};
}

}  // namespace gpucrypt::cli
