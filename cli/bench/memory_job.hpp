// Runs a workload's command on records that lie in memory, and compares its results.
#pragma once

#include "cli/bench/workload.hpp"
#include "core/command/batch_command.hpp"
#include "core/engine/engine.hpp"
#include "core/frontends/formats/syntax/naming.hpp"
#include "core/plumbing/files/file.hpp"
#include "core/tools/bench/throughput.hpp"

namespace gpucrypt::cli {

inline constexpr std::size_t kMostInputBytes = 512 << 20;
inline constexpr int kTimedRuns = 3;

/// Where a job runs, and on which kernels.
struct Setting {
  Rig rig;
  std::span<const Kernel> rows;
  KernelChoice choice;
  std::size_t batch_size = 0;
};

/// The library rows, without those that OpenSSL or GMP can judge.
const std::vector<Kernel>& judging_rows();

Setting library_setting(const Rig& rig, std::span<const Kernel> rows = judging_rows());

/// A command with its key and options, on a GPU that has been started already.
class MemoryJob {
 public:
  MemoryJob(const CommandLine& line, std::string_view key, const Setting& setting,
            std::string_view new_key = {});

  Report run(const File& input, const std::string& output);
  std::string results_for(const File& input);

 private:
  const BatchCommand& command_;
  ScheduleOptions schedule_;
  Engine engine_;
  Prepared prepared_;
  Naming naming_;
};

File file_in_memory(std::string_view text);

std::vector<std::string_view> lines_of(std::string_view text);

/// Lines of JSON, each with an id.
std::string make_records(const Workload& workload, std::size_t count, const Setting& by_library);

/// The job's results, after the workload's reversal if it has one.
std::string comparable_results(MemoryJob& job, const File& input, const Workload& workload, const Rig& rig);

/// Lines of `results` that are missing, or differ from those of `expected` repeated `copies` times.
std::size_t count_wrong(std::string_view results, std::string_view expected, std::size_t copies);

}  // namespace gpucrypt::cli
