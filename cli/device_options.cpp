#include "cli/device_options.hpp"

#include "core/plumbing/support/log.hpp"

namespace gpucrypt::cli {

Option kernel_filter_option() {
  return {.name = "filter",
          .kind = Kind::value,
          .help = "Words of a kernel's row; !WORD excludes, and commas separate alternatives",
          .placeholder = "WORDS",
          .positional = true};
}

Gpus open_gpus_to_test(const DeviceChoice& choice) {
  if (choice.kind == DeviceChoice::Kind::cpu) return {};
  try {
    return open_gpus(choice.gpus);
  } catch (const GpuError& error) {
    if (choice.kind == DeviceChoice::Kind::gpu) throw;
    logger().info("running the kernels' host build, since {}", error.what());
    return {};
  }
}

}  // namespace gpucrypt::cli
