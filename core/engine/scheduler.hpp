// Decides, block by block, where a job runs and how much it takes at once.
//
// With --device auto a job starts on the CPU and times itself. Once the work ahead would outlast a GPU's
// start-up, the GPU starts in the background and takes over when it is ready. A file's size says how much
// work is ahead; a pipe is expected to stay full for as long again as it has been.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <future>
#include <mutex>
#include <optional>

#include "core/engine/devices.hpp"

namespace gpucrypt {

struct ScheduleOptions {
  DeviceChoice device;
  int threads = cpu_threads();
  std::size_t batch_size = 0;  ///< Zero to choose.
  GpuOpener open_gpus = gpucrypt::open_gpus;
};

/// What is known of a job before it runs.
struct JobShape {
  std::optional<std::uint64_t> input_bytes;
  std::size_t item_bytes;    ///< Input and output of a typical item.
  std::size_t cpu_granule;   ///< Fewer records than this take the CPU's kernel just as long.
  bool lists_files = false;  ///< A record may then take its thread any time at all.
};

class Scheduler {
 public:
  struct Assignment {
    Gpu* gpu;  ///< Null for the CPU.
    std::size_t max_records;
    std::size_t max_bytes;
    int workers;           ///< How many blocks should be in flight.
    int blocks_ahead = 0;  ///< How many more like this one to read in the background.
  };

  struct CpuBlock {
    std::size_t records;
    std::size_t input_bytes;
    double seconds;
    double kernel_seconds;
    bool starved;
  };

  /// Starts GPUs that were asked for by name. Throws a GpuError.
  Scheduler(ScheduleOptions options, const JobShape& shape);

  int threads() const { return options_.threads; }

  /// Holds back the workers beyond half of the cores while a GPU starts, which busy cores would slow down.
  /// They go on once `next` finds that it has started or failed, or after `release_workers`.
  void give_way_to_gpu(int worker);

  /// For when the input has ended. No GPU starts after this.
  void release_workers();

  Assignment next();
  void observe(const CpuBlock& block);

  /// These are for after the job.
  const Gpus& gpus() const { return gpus_; }
  double gpu_startup_seconds() const { return gpu_startup_seconds_; }

 private:
  struct Started {
    Gpus gpus;
    double seconds;
  };

  /// Sums over CPU blocks, in which older ones count for less.
  struct Recent {
    double input_bytes = 0;
    double seconds = 0;
    double saved = 0;  ///< The part of `seconds` that a GPU would have spared the host.
  };

  Started start_gpus() const;
  void adopt(Started started);
  void adopt_gpus_if_ready();
  double seconds_ahead(double seconds_per_byte) const;
  double cpu_block_seconds(const CpuBlock& block) const;
  void weigh(const CpuBlock& block);
  bool gpu_would_win() const;

  ScheduleOptions options_;
  JobShape shape_;
  std::size_t most_records_;

  std::mutex mutex_;
  std::size_t cpu_records_;
  std::uint64_t bytes_done_ = 0;
  double busy_seconds_ = 0;  ///< Work on all threads since the input last ran dry.
  Recent recent_;
  bool may_start_gpu_;
  std::future<Started> starting_;
  bool holds_workers_ = false;
  std::condition_variable released_;
  Gpus gpus_;
  double gpu_startup_seconds_ = 0;
  std::size_t gpu_blocks_ = 0;
};

}  // namespace gpucrypt
