
#include <algorithm>
#include <random>

#include "cli/bench/whole_jobs.hpp"
#include "cli/device_options.hpp"
#include "cli/listing.hpp"
#include "cli/terminal.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/log.hpp"
#include "core/tools/bench/filter.hpp"
#include "core/tools/bench/selftest.hpp"

namespace gpucrypt::cli {
namespace {

/// The operations that --long is to check, or nothing for the short test.
std::optional<std::size_t> long_operations(const Arguments& arguments, bool on_gpu) {
  if (arguments.has("operations") && !arguments.has("long")) throw JobError("--operations goes with --long");
  if (!arguments.has("long")) return std::nullopt;
  return arguments.number("operations", 1, 100'000'000'000).value_or(on_gpu ? 1'000'000'000 : 100'000);
}

std::string name_of_judge(const Kernel& judge) {
  return std::string(judge.is_library() ? name_of(judge.arith) : name_of(judge.algorithm));
}

void print_totals(std::span<const SelftestResult> results, double seconds) {
  std::size_t with_library = 0;
  std::size_t with_kernel = 0;
  std::size_t wrong = 0;
  for (const SelftestResult& result : results) {
    (result.judge->is_library() ? with_library : with_kernel) += result.compared;
    wrong += result.wrong;
  }
  logger().info("{} results compared with a library and {} with a second kernel, in {:.0f} s: {} wrong",
                with_library, with_kernel, seconds, wrong);
}

int selftest(const Arguments& arguments) {
  const ScheduleOptions schedule = read_schedule(arguments);
  const std::vector<WholeJob> jobs = arguments.has("long") || arguments.has("curve")
                                         ? std::vector<WholeJob>()
                                         : whole_jobs_matching(arguments.text("filter"));
  const std::vector<Kernel> on_curve = kernels_on_own_curve(arguments);
  std::vector<const Kernel*> kernels =
      on_curve.empty() ? rows_beside(jobs, arguments.text("filter")) : addresses_of(on_curve);
  if (schedule.device.kind == DeviceChoice::Kind::gpu) {
    std::erase_if(kernels, std::mem_fn(&Kernel::is_cpu_only));
    if (kernels.empty() && jobs.empty())
      throw JobError("libraries and --arith words run only on the CPU; leave out --device");
  }
  const Gpus gpus = open_gpus_to_test(schedule.device);
  const std::uint64_t seed = arguments.number("seed", 0, UINT32_MAX).value_or(std::random_device()());
  const std::optional<std::size_t> operations = long_operations(arguments, !gpus.empty());
  const double start = now();

  Listing listing({"kernel", "device", "against", "compared", "wrong", "passed"});
  std::vector<SelftestResult> all;
  int failed = 0;
  for (std::size_t i = 0; i < std::max<std::size_t>(gpus.size(), 1); ++i) {
    ProgressBar bar(!arguments.has("quiet"));
    const SelftestOptions options{.gpu = gpus.empty() ? nullptr : gpus[i].get(),
                                  .threads = schedule.threads,
                                  .items = schedule.batch_size,
                                  .seed = seed,
                                  .on_progress = [&bar](double done) { bar.draw(done, "selftest"); }};
    const std::string device = gpus.empty() ? "cpu" : fmt::format("gpu:{}", gpus[i]->info().index);
    const auto add_row = [&](std::string_view label, std::string_view place, std::string_view judge,
                             std::size_t compared, std::size_t wrong) {
      listing.add({std::string(label), std::string(place), std::string(judge),
                   static_cast<std::int64_t>(compared), static_cast<std::int64_t>(wrong), wrong == 0});
      failed += wrong != 0 ? 1 : 0;
    };
    for (const SelftestResult& result :
         operations ? run_long_selftest(kernels, *operations, options) : run_selftest(kernels, options)) {
      add_row(label_of(*result.kernel), result.kernel->is_cpu_only() ? "cpu" : device,
              name_of_judge(*result.judge), result.compared, result.wrong);
      all.push_back(result);
    }
    std::erase_if(kernels, std::mem_fn(&Kernel::is_cpu_only));  // once is enough
    const std::size_t records = options.items != 0 ? options.items : gpus.empty() ? 4 : 1255;
    for (const WholeJob& job : jobs)
      add_row(job.label, device, job.judge, records,
              check_whole_job(job.workload(), records, {options.gpu, options.threads}));
  }
  listing.print(arguments);
  if (operations) print_totals(all, now() - start);
  if (failed == 0) return kSuccess;
  logger().error("{} kernels gave wrong results with --seed {}", failed, seed);
  return kRecordFailed;
}

}  // namespace

Command selftest_command() {
  return {.name = "selftest",
          .summary = "Compare every kernel and library with an independent library on this machine",
          .details =
              "Inputs are random, carry-hostile and exceptional. The exit status is 1 if any result differs.",
          .example = "gpucrypt selftest 'rsa-private tensor' --device gpu",
          .options = joined(
              {{kernel_filter_option(),
                own_curve_option(),
                {.name = "long",
                 .kind = Kind::flag,
                 .help = "Compare many more results, with the library and between kernels"},
                {.name = "operations",
                 .kind = Kind::value,
                 .help = "How many --long checks (default: a billion on a GPU, else 100000)",
                 .placeholder = "N"},
                {.name = "seed", .kind = Kind::value, .help = "Repeat an earlier run", .placeholder = "N"},
                json_option()},
               schedule_options(),
               verbosity_options()}),
          .run = selftest};
}

}  // namespace gpucrypt::cli
