// Times and checks kernels as users meet them: JSON records through a command.
#pragma once

#include "cli/bench/workload.hpp"
#include "core/tools/bench/experiment.hpp"
#include "core/tools/bench/throughput.hpp"

namespace gpucrypt::cli {

struct EndToEnd {
  std::string command;  ///< With its options.
  std::size_t records;  ///< In each run.
  Rate rate;
  std::size_t wrong;
};

/// Empty if no command is set up for the kernel. `kernel_per_second` says how many records are worth timing.
std::optional<EndToEnd> measure_end_to_end(const Case& measured, double kernel_per_second, const Rig& rig);

}  // namespace gpucrypt::cli
