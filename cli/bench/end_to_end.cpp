#include "cli/bench/end_to_end.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/bench/memory_job.hpp"

namespace gpucrypt::cli {
namespace {

constexpr double kRunSeconds = 0.5;
constexpr double kMostRecords = 3'000'000;

/// The checked run has this much less input than a timed one.
constexpr std::size_t kCheckedShare = 8;

/// A registry whose first row is the case's kernel, as it is tuned.
std::vector<Kernel> rows_that_choose(const Case& measured) {
  std::vector<Kernel> rows = judging_rows();
  rows.insert(rows.begin(), measured.kernel);
  rows.front().defaults = Selector(rows, {.tuning = measured.tuning}, Secrecy::none).tuning(measured.kernel);
  return rows;
}

}  // namespace

std::optional<EndToEnd> measure_end_to_end(const Case& measured, double kernel_per_second, const Rig& rig) {
  const std::optional<Workload> workload = workload_for(measured.kernel);
  if (!workload) return std::nullopt;

  const Setting by_library = library_setting(rig);
  const std::size_t distinct = rig.gpu != nullptr ? 251 : kHostTileItems;
  const std::string records = make_records(*workload, distinct, by_library);
  MemoryJob judge(workload->command, workload->key, by_library);
  const std::string expected = comparable_results(judge, file_in_memory(records), *workload, rig);

  const std::vector<Kernel> rows = rows_that_choose(measured);
  const Kernel& kernel = rows.front();
  const bool in_host_tiles = rig.gpu == nullptr && !kernel.is_library();
  const Setting by_kernel{
      rig,
      rows,
      {std::string(name_of(kernel.algorithm)), std::string(name_of(kernel.arith)), {}, true},
      measured.batch == 0 && in_host_tiles ? kHostTileItems : measured.batch};
  MemoryJob job(workload->command, workload->key, by_kernel);

  const auto worth_timing =
      static_cast<std::size_t>(std::min(kernel_per_second * kRunSeconds, kMostRecords) / distinct);
  const std::size_t copies = std::clamp<std::size_t>(worth_timing, 1, kMostInputBytes / records.size());
  const std::size_t checked_copies = divide_up(copies, kCheckedShare);
  File input = file_in_memory({});
  for (std::size_t i = 0; i < checked_copies; ++i) input.write(as_bytes(records));
  std::size_t wrong = count_wrong(comparable_results(job, input, *workload, rig), expected, checked_copies);

  for (std::size_t i = checked_copies; i < copies; ++i) input.write(as_bytes(records));
  std::vector<double> seconds;
  for (int i = 0; i < kTimedRuns; ++i) {
    const Report report = job.run(input, "/dev/null");
    if (report.kernels.size() != 1 || report.kernels.front().kernel != &kernel)
      throw JobError(fmt::format("'{}' ran another kernel", workload->command.text()));
    seconds.push_back(report.seconds.wall);
    wrong += report.failed + report.recomputed;
  }
  return EndToEnd{workload->command.text(), copies * distinct, Rate::of(copies * distinct, seconds), wrong};
}

}  // namespace gpucrypt::cli
