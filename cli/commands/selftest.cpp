#include <spdlog/spdlog.h>

#include <random>

#include "cli/device_options.hpp"
#include "cli/listing.hpp"
#include "cli/terminal.hpp"
#include "core/bench/selftest.hpp"

namespace gpucrypt::cli {
namespace {

int selftest(const Arguments& arguments) {
  const ScheduleOptions schedule = read_schedule(arguments);
  const std::vector<const Kernel*> kernels = own_kernels_matching(arguments.text("filter"));
  const Gpus gpus = open_gpus_to_test(schedule.device);
  const std::uint64_t seed = arguments.number("seed", 0, UINT32_MAX).value_or(std::random_device()());

  Listing listing({"kernel", "device", "compared", "wrong", "passed"});
  std::size_t failed = 0;
  for (std::size_t i = 0; i < std::max<std::size_t>(gpus.size(), 1); ++i) {
    ProgressBar bar(!arguments.has("quiet"));
    const SelftestOptions options{.gpu = gpus.empty() ? nullptr : gpus[i].get(),
                                  .threads = schedule.threads,
                                  .items = schedule.batch_size,
                                  .seed = seed,
                                  .on_progress = [&bar](double done) { bar.draw(done, "selftest"); }};
    for (const SelftestResult& result : run_selftest(kernels, options)) {
      listing.add({label_of(*result.kernel),
                   gpus.empty() ? "cpu" : fmt::format("gpu:{}", gpus[i]->info().index),
                   static_cast<std::int64_t>(result.compared), static_cast<std::int64_t>(result.wrong),
                   result.wrong == 0});
      failed += result.wrong == 0 ? 0 : 1;
    }
  }
  listing.print(arguments);
  if (failed == 0) return kSuccess;
  spdlog::error("{} kernels gave wrong results with --seed {}", failed, seed);
  return kRecordFailed;
}

}  // namespace

Command selftest_command() {
  using Kind = Option::Kind;
  return {.name = "selftest",
          .summary = "Compare every kernel with OpenSSL or GMP on this machine",
          .details =
              "Inputs are random, carry-hostile and exceptional. The exit status is 1 if any result differs.",
          .example = "gpucrypt selftest 'rsa-private tensor' --device gpu",
          .options = joined(
              {{kernel_filter_option(),
                {.name = "seed", .kind = Kind::value, .help = "Repeat an earlier run", .placeholder = "N"},
                json_option()},
               schedule_options(),
               verbosity_options()}),
          .run = selftest};
}

}  // namespace gpucrypt::cli
