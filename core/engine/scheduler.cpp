#include "core/engine/scheduler.hpp"

#include <algorithm>

#include "core/support/log.hpp"
#include "kernels/runtime/clock.hpp"

namespace gpucrypt {
namespace {

// A block's text, and its items, stay within a few MiB; its launches still fill a GPU when eight overlap.
constexpr std::size_t kBlockBytes = 4 << 20;
constexpr std::size_t kBlockItemBytes = 8 << 20;
constexpr std::size_t kBlockRecords = 32768;
constexpr std::size_t kBlockBytesWithBatchSize = 256 << 20;

/// Short CPU blocks let results flow and all cores finish together. But a core idles for a moment whenever it
/// passes to another worker, so blocks are longer while much work is ahead.
constexpr double kShortBlockSeconds = 0.01;
constexpr double kLongBlockSeconds = 0.2;

/// Starting and stopping the driver and a context.
constexpr double kGpuStartupSeconds = 0.4;

/// The host's share of moving a byte through a GPU.
constexpr double kGpuSecondsPerByte = 1e-9;

/// Reading and parsing take a job this long over a byte of input, on any device.
constexpr double kReadSecondsPerByte = 0.4e-9;

/// What a block's timing still counts for after each later one.
constexpr double kMemory = 0.98;

// These bound the memory on hosts with many cores. With more CPU workers than the second, all blocks shrink.
constexpr int kMostWorkersPerGpu = 32;
constexpr int kMostWholeBlocks = 48;
constexpr int kMostBlocksAhead = 4;

/// A smaller block is not worth a thread to read it.
constexpr std::size_t kLeastItemBytesAhead = 512 << 10;

/// A few large files are hashed by as many threads; only a long list gets blocks that are worth a launch.
std::size_t files_in_block(std::size_t blocks_per_thread) {
  return std::size_t{1} << std::min<std::size_t>(blocks_per_thread / 4, 10);
}

}  // namespace

Scheduler::Scheduler(ScheduleOptions options, const JobShape& shape)
    : options_(std::move(options)),
      shape_(shape),
      most_records_(
          std::clamp<std::size_t>(kBlockItemBytes / shape.item_bytes, kGpuTileItems, kBlockRecords)),
      cpu_records_(shape.cpu_granule),
      may_start_gpu_(options_.device.kind == DeviceChoice::Kind::automatic) {
  if (options_.device.kind == DeviceChoice::Kind::gpu) adopt(start_gpus());
}

Scheduler::Started Scheduler::start_gpus() const {
  const double start = now();
  Gpus gpus = options_.open_gpus(options_.device.gpus);
  return {std::move(gpus), now() - start};
}

void Scheduler::adopt(Started started) {
  gpus_ = std::move(started.gpus);
  gpu_startup_seconds_ = started.seconds;
  logger().debug("{} started in {:.2f} s", gpus_.front()->info().name, started.seconds);
}

void Scheduler::adopt_gpus_if_ready() {
  if (!starting_.valid() || starting_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  holds_workers_ = false;
  released_.notify_all();
  try {
    adopt(starting_.get());
  } catch (const GpuError& error) {
    logger().debug("staying on the CPU: {}", error.what());
  }
}

void Scheduler::give_way_to_gpu(int worker) {
  std::unique_lock lock(mutex_);
  released_.wait(lock, [&] { return !holds_workers_ || worker < divide_up(cpu_threads(), 2); });
}

void Scheduler::release_workers() {
  const std::scoped_lock lock(mutex_);
  may_start_gpu_ = holds_workers_ = false;
  released_.notify_all();
}

Scheduler::Assignment Scheduler::next() {
  const std::scoped_lock lock(mutex_);
  adopt_gpus_if_ready();

  // Workers beyond the threads keep the cores busy while others wait for a GPU or for their turn to write.
  const int workers = 3 * threads();
  const std::size_t shares = divide_up(workers, kMostWholeBlocks);
  const std::size_t records =
      std::min(cpu_records_, round_up(divide_up(most_records_, shares), shape_.cpu_granule));
  Assignment assignment{nullptr, records, kBlockBytes / shares, workers};
  if (!gpus_.empty()) {
    const int count = static_cast<int>(gpus_.size());
    assignment.gpu = gpus_[gpu_blocks_++ % count].get();
    assignment.max_records = shape_.lists_files ? files_in_block(gpu_blocks_ / threads()) : most_records_;
    assignment.max_bytes = kBlockBytes;
    assignment.workers = std::min(threads() + Gpu::kStreams * count, kMostWorkersPerGpu * count);
  }
  if (options_.batch_size != 0 && !(may_start_gpu_ && bytes_done_ == 0)) {
    assignment.max_records = options_.batch_size;
    assignment.max_bytes = kBlockBytesWithBatchSize;
  } else if (assignment.max_records * shape_.item_bytes >= kLeastItemBytesAhead && !shape_.lists_files) {
    assignment.blocks_ahead = std::min(threads() / 4, kMostBlocksAhead);
  }
  return assignment;
}

void Scheduler::observe(const CpuBlock& block) {
  const std::scoped_lock lock(mutex_);
  bytes_done_ += block.input_bytes;
  busy_seconds_ = block.starved ? 0 : busy_seconds_ + block.seconds;

  const double in_time = cpu_block_seconds(block) / std::max(block.seconds, 1e-6) * block.records;
  const auto wanted = static_cast<std::size_t>(std::min({in_time, 4.0 * block.records, 1.0 * most_records_}));
  cpu_records_ = round_up(std::max<std::size_t>(wanted, 1), shape_.cpu_granule);

  if (!may_start_gpu_) return;
  weigh(block);
  if (gpu_would_win()) {
    may_start_gpu_ = false;
    starting_ = std::async(std::launch::async, [this] { return start_gpus(); });
    holds_workers_ = true;
  }
}

/// How long all threads would take over the rest of the job, if each takes so long over a byte of input.
double Scheduler::seconds_ahead(double seconds_per_byte) const {
  if (!shape_.input_bytes) return busy_seconds_ / threads();
  const double bytes_ahead = static_cast<double>(*shape_.input_bytes) - static_cast<double>(bytes_done_);
  return seconds_per_byte * bytes_ahead / threads();
}

double Scheduler::cpu_block_seconds(const CpuBlock& block) const {
  if (may_start_gpu_ || starting_.valid()) return kShortBlockSeconds;  // a GPU's results would wait behind it
  return std::clamp(seconds_ahead(block.seconds / block.input_bytes) / 8, kShortBlockSeconds,
                    kLongBlockSeconds);
}

void Scheduler::weigh(const CpuBlock& block) {
  // A thread's first few records also pay for its set-up.
  if (block.records < 8 && block.kernel_seconds < kShortBlockSeconds / 2) return;
  const double copying = kGpuSecondsPerByte * shape_.item_bytes * block.records;
  recent_ = {.input_bytes = kMemory * recent_.input_bytes + block.input_bytes,
             .seconds = kMemory * recent_.seconds + block.seconds,
             .saved = kMemory * recent_.saved + block.kernel_seconds - copying};
}

bool Scheduler::gpu_would_win() const {
  const double reading = kReadSecondsPerByte * recent_.input_bytes * threads();
  const double saved = std::min(recent_.saved, recent_.seconds - reading);
  if (saved <= 0) return false;
  // The less has been timed, the clearer the gain must be.
  const double share = saved / (recent_.seconds + kShortBlockSeconds);
  return share * seconds_ahead(recent_.seconds / recent_.input_bytes) > kGpuStartupSeconds;
}

}  // namespace gpucrypt
