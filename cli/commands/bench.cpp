#include "cli/device_options.hpp"
#include "cli/listing.hpp"
#include "cli/terminal.hpp"
#include "core/bench/throughput.hpp"

namespace gpucrypt::cli {
namespace {

int bench(const Arguments& arguments) {
  const ScheduleOptions schedule = read_schedule(arguments);
  const std::vector<const Kernel*> kernels = own_kernels_matching(arguments.text("filter"));
  const ThroughputOptions options{read_tuning(arguments), schedule.batch_size, schedule.threads};
  const Gpus gpus = open_gpus_to_test(schedule.device);

  Listing listing({"kernel", "batch", "per_second", "spread_percent", "library_per_second", "wrong"});
  ProgressBar bar(!arguments.has("quiet"));
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    bar.draw(static_cast<double>(i) / kernels.size(), label_of(*kernels[i]));
    const Throughput measured =
        measure_throughput(*kernels[i], options, gpus.empty() ? nullptr : gpus.front().get());
    listing.add({label_of(*kernels[i]), static_cast<std::int64_t>(measured.batch), measured.per_second,
                 100 * measured.spread, measured.library_per_second,
                 static_cast<std::int64_t>(measured.wrong)});
    wrong += measured.wrong;
  }
  bar.erase();
  listing.print(arguments);
  return wrong == 0 ? kSuccess : kRecordFailed;
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Measure the kernels on this machine",
          .details =
              "Each figure is the median of five launches on fresh random inputs. Every result is checked.",
          .example = "gpucrypt bench 'rsa-private RSA-2048'",
          .options = joined({{kernel_filter_option(), json_option()},
                             schedule_options(),
                             tuning_options(),
                             verbosity_options()}),
          .run = bench};
}

}  // namespace gpucrypt::cli
