#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/listing.hpp"
#include "core/engine/kernel.hpp"
#include "core/families/catalog.hpp"

namespace gpucrypt::cli {
namespace {

int list_kernels(const Arguments& arguments) {
  Listing listing(
      {"task", "sizes", "kernel", "arith", "constant_time", "devices", "window", "windows", "lanes"});
  for (const Kernel& kernel : registry()) {
    const auto only_if = [](bool present, const Listing::Cell& cell) {
      return present ? cell : Listing::Cell{};
    };
    listing.add(
        {std::string(kernel.task), kernel.sizes, std::string(name_of(kernel.algorithm)),
         std::string(name_of(kernel.arith)), kernel.constant_time,
         std::string(kernel.is_cpu_only() ? "cpu" : "gpu,cpu"),
         only_if(kernel.defaults.window != 0, kernel.defaults.window),
         only_if(kernel.max_window != 0, fmt::format("{}-{}", kernel.min_window, kernel.max_window)),
         only_if(!kernel.lane_choices.empty(), fmt::format("{}", fmt::join(kernel.lane_choices, ",")))});
  }
  listing.print(arguments);
  return kSuccess;
}

}  // namespace

Command kernels_command() {
  return {.name = "kernels",
          .summary = "List the kernels that --kernel and --arith select",
          .details =
              "On a GPU, auto takes the first row that fits and that its timing rules allow. On the CPU it\n"
              "prefers crypto_mb, libsecp256k1 and libsodium. crypto_mb is listed only where it can run.",
          .example = "gpucrypt kernels | grep RSA-2048",
          .options = {json_option()},
          .run = list_kernels};
}

}  // namespace gpucrypt::cli
