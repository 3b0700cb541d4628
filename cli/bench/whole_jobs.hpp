// Commands that are more than one kernel, and so have rows of their own in `bench` and `selftest`.
#pragma once

#include "cli/bench/end_to_end.hpp"

namespace gpucrypt::cli {

struct WholeJob {
  std::string_view label;
  Workload (*workload)();
  std::string_view judge = "openssl";  ///< For people.
};

std::vector<WholeJob> whole_jobs_matching(std::string_view filter);

/// As `rows_matching`, but none will do if the filter has found `jobs`.
std::vector<const Kernel*> rows_beside(std::span<const WholeJob> jobs, std::string_view filter);

struct JobFigures {
  Throughput throughput;  ///< By the job's own clocks, with all of a run's records as the batch.
  EndToEnd end_to_end;
  std::string_view library;
  double library_per_second;
};

// These run a whole job on the project's own kernels, and hold it to the same job on the library's.

JobFigures measure_whole_job(const Workload& workload, std::size_t batch_size, const Rig& rig);
/// Every third of the `count` records is damaged. Returns how many results differ.
std::size_t check_whole_job(const Workload& workload, std::size_t count, const Rig& rig);

}  // namespace gpucrypt::cli
