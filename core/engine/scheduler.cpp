#include "core/engine/scheduler.hpp"

#include <algorithm>

#include "core/plumbing/support/log.hpp"
#include "kernels/runtime/clock.hpp"

namespace gpucrypt {
namespace {

// A launch is sized by its items, however long their text is. One of this size fills any GPU when eight
// overlap, since all the registers of a card hold fewer items than that.
constexpr std::size_t kGpuItemBytes = 8 << 20;
constexpr std::size_t kLeastLaunchBytes = 128 << 10;
constexpr std::size_t kGpuInputBytes = 16 << 20;
constexpr std::size_t kMostItems = 65536;
constexpr std::size_t kShortItemBytes = 160;
constexpr std::size_t kLongItemBytes = 16 << 10;
constexpr std::size_t kMostItemsOnBusyHost = 16384;
constexpr std::size_t kBytesOnBusyHost = 2 << 20;
constexpr std::size_t kCpuBlockBytes = 2 << 20;
constexpr std::size_t kInputBytesWithBatchSize = 256 << 20;

/// What all blocks in flight may take, on each GPU. Until one is measured, few are allowed.
constexpr std::size_t kMemoryBudget = 400 << 20;
constexpr std::size_t kUnmeasuredBytes = kMemoryBudget / (Gpu::kStreams + 2);
constexpr int kLeastWorkers = 2;

/// Short CPU blocks let results flow and all cores finish together. But a core idles for a moment whenever it
/// passes to another worker, so blocks are longer while much work is ahead.
constexpr double kShortBlockSeconds = 0.01;
constexpr double kLongBlockSeconds = 0.2;

/// Records that fail say nothing of what the next ones will cost, so they alone make no block longer than
/// this.
constexpr std::size_t kMostAfterFailures = 64;

/// Starting and stopping the driver and a context.
constexpr double kGpuStartupSeconds = 0.4;
/// What a thread takes to start and to end.
constexpr double kThreadStartSeconds = 0.0002;

/// The first launch on a GPU that is warm.
constexpr double kWarmStartSeconds = 0.005;

/// The host's share of moving a byte through a GPU.
constexpr double kGpuSecondsPerByte = 1e-9;

/// Reading and parsing take a job this long over a byte of input, on any device.
constexpr double kReadSecondsPerByte = 0.4e-9;

/// What a block's timing still counts for after each later one.
constexpr double kMemory = 0.98;

constexpr int kMostWorkersPerGpu = 32;

/// A few large files are hashed by as many threads; only a long list gets blocks that are worth a launch.
std::size_t files_in_block(std::size_t blocks_per_thread) {
  return std::size_t{1} << std::min<std::size_t>(blocks_per_thread / 4, 10);
}

}  // namespace

Scheduler::Scheduler(ScheduleOptions options, const JobShape& shape, GpuPool& pool, Experience& experience)
    : options_(std::move(options)),
      shape_(shape),
      pool_(pool),
      experience_(experience),
      most_items_(std::clamp<std::size_t>(kCpuBlockBytes / shape.item_bytes, kHostTileItems, kMostItems)),
      cpu_items_(shape.cpu_granule),
      may_start_gpu_(options_.device.kind == DeviceChoice::Kind::automatic && !pool.has_failed()),
      block_bytes_(kUnmeasuredBytes) {
  if (const double item_seconds = experience.item_cost().seconds;
      shape.items && item_seconds > 0 && !shape.slow_items) {
    const auto items_in = [&](double seconds) {
      return round_up(
          std::clamp<std::size_t>(static_cast<std::size_t>(seconds / item_seconds), 1, most_items_),
          shape.cpu_granule);
    };
    least_cpu_items_ = items_in(kThreadStartSeconds);
    cpu_items_ = items_in(kShortBlockSeconds / 4);
  }
  if (options_.device.kind == DeviceChoice::Kind::gpu ||
      (may_start_gpu_ && shape.items && pool.is_warm(options_.device.gpus) &&
       experience.best_start(*shape.items, threads()) == Experience::Start::on_gpu)) {
    gpus_ = pool_.open(options_.device.gpus);
    start_ = Experience::Start::on_gpu;
    may_start_gpu_ = false;
  }
}

void Scheduler::note_end(double seconds) {
  if (const auto items = static_cast<double>(on_cpu_.items); items > 0)
    experience_.note_item_cost({on_cpu_.seconds / items, saved_by_gpu(on_cpu_) / items});
  if (shape_.items.value_or(0) > 0 && gpu_startup_seconds_ < kWarmStartSeconds)
    experience_.note_job(start_, shape_.items.value_or(0), seconds);
}

/// No block takes more, so that a short job too is done side by side.
std::size_t Scheduler::share_of_job(int workers, std::size_t least, std::size_t granule) const {
  if (!shape_.items) return kMostItems;
  return round_up(std::max(divide_up<std::size_t>(*shape_.items, workers), least), granule);
}

Scheduler::~Scheduler() { pool_.add_missed_seconds(std::max(saved_seconds_, 0.0) / threads()); }

Scheduler::Started Scheduler::start_gpus() const {
  const double start = now();
  Gpus gpus = pool_.open(options_.device.gpus);
  return {std::move(gpus), now() - start};
}

void Scheduler::adopt_gpus_if_ready() {
  if (!starting_.valid() || starting_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
    return;
  released_.notify_all();
  try {
    Started started = starting_.get();
    gpus_ = std::move(started.gpus);
    gpu_startup_seconds_ = started.seconds;
    measured_ = false;
    block_bytes_ = kUnmeasuredBytes;
  } catch (const GpuError& error) {
    pool_.note_failure();
    const bool remediable = dynamic_cast<const GpuUnusable*>(&error) != nullptr;
    logger().log(remediable ? spdlog::level::warn : spdlog::level::debug, "staying on the CPU: {}",
                 error.what());
  }
}

bool Scheduler::leave_gpus(const GpuError& error) {
  if (options_.device.kind != DeviceChoice::Kind::automatic) return false;
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(left_gpus_, true)) logger().warn("going on with the CPU: {}", error.what());
  pool_.note_failure();
  return true;
}

int Scheduler::workers_with_room() const {
  const std::size_t budget = kMemoryBudget * std::max<std::size_t>(gpus_.size(), 1);
  const int least = options_.batch_size != 0 && !gpus_.empty() ? Gpu::kStreams : kLeastWorkers;
  return std::max(least, static_cast<int>(budget / std::max<std::size_t>(block_bytes_, 1)));
}

void Scheduler::await_room(int worker) {
  std::unique_lock lock(mutex_);
  released_.wait(lock, [&] {
    return ended_ ||
           (worker < workers_with_room() && (!starting_.valid() || worker < divide_up(cpu_threads(), 2)));
  });
}

bool Scheduler::should_free(int worker, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  return worker >= workers_with_room() || bytes > block_bytes_ + block_bytes_ / 2 + kCpuBlockBytes;
}

void Scheduler::release_workers() {
  const std::scoped_lock lock(mutex_);
  may_start_gpu_ = false;
  ended_ = true;
  released_.notify_all();
}

/// Copies overlap with kernels only if a job has many blocks, so none may be long, whatever its kernel likes.
std::size_t Scheduler::most_to_move() const {
  const std::size_t items = kGpuInputBytes / (shape_.moved_bytes + 1) + 1;
  // The host may do most of the work for long values, so all its threads need some.
  if (shape_.moved_bytes > kLongItemBytes) return std::min(items, share_of_job(threads(), 1, 1));
  return round_up<std::size_t>(items, kGpuTileItems);
}

Portion Scheduler::gpu_portion() const {
  if (shape_.slow_items) return {files_in_block(gpu_blocks_ / threads()), kGpuInputBytes};
  const int streams = Gpu::kStreams * static_cast<int>(gpus_.size());
  // Each problem of a block ends in a tile that is partly empty, so it should fill several.
  const std::size_t least =
      std::max(kLeastLaunchBytes / shape_.item_bytes, (shape_.problems - 1) * kGpuTileItems);
  const std::size_t usual = std::max<std::size_t>(kGpuItemBytes / shape_.item_bytes / kGpuTileItems, 1);
  const std::size_t tiles = std::clamp(4 * shape_.problems, usual, 3 * usual);
  // A file's text would leave room for too few workers, and takes longer than any kernel anyway.
  const std::size_t asked = shape_.items ? shape_.launch_items : 0;
  std::size_t items = std::min(std::max(tiles * kGpuTileItems, asked), kMostItems);
  if (shape_.keeps_host_busy) {
    // The host builds all of a block's results in its own memory, however short their input was.
    const std::size_t half_of_usual = std::max<std::size_t>(usual / 2, 1) * kGpuTileItems;
    return {std::min({items, kMostItemsOnBusyHost, most_to_move(), half_of_usual,
                      share_of_job(std::max(streams, threads()), least, kGpuTileItems)}),
            kBytesOnBusyHost};
  }

  // Short items are quick, so a long call of them gains by launches that are fewer still.
  if (shape_.items && shape_.item_bytes <= kShortItemBytes)
    items = std::clamp(share_of_job(4 * streams, least, kGpuTileItems), items, 4 * items);
  return {std::min({items, most_to_move(), share_of_job(streams, least, kGpuTileItems)}),
          std::max(kGpuInputBytes, asked * shape_.item_bytes)};
}

Scheduler::Assignment Scheduler::next() {
  const std::scoped_lock lock(mutex_);
  adopt_gpus_if_ready();

  // Workers beyond the threads keep the cores busy while others wait for a GPU or for their turn.
  Assignment assignment{
      nullptr,
      {std::min(cpu_items_, share_of_job(threads(), least_cpu_items_, shape_.cpu_granule)), kCpuBlockBytes},
      3 * threads()};
  if (!gpus_.empty() && !left_gpus_) {
    const int count = static_cast<int>(gpus_.size());
    assignment = {gpus_[gpu_blocks_++ % count].get(), gpu_portion(),
                  std::min(threads() + Gpu::kStreams * count, kMostWorkersPerGpu * count)};
  }
  if (options_.batch_size != 0 && !(may_start_gpu_ && bytes_done_ == 0)) {
    assignment.portion = {options_.batch_size, kInputBytesWithBatchSize, true};
  }
  assignment.portion.exact |= shape_.slow_items;
  assignment.workers = std::min(assignment.workers, workers_with_room());
  return assignment;
}

// Its text will be joined by its items and its results.
void Scheduler::observe_claim(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  block_bytes_ = std::max(block_bytes_, 2 * bytes);
}

void Scheduler::observe_memory(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  const int before = workers_with_room();
  block_bytes_ = std::max(bytes, std::exchange(measured_, true) ? block_bytes_ - block_bytes_ / 32 : 0);
  if (workers_with_room() > before && before < 3 * threads() + Gpu::kStreams) released_.notify_all();
}

void Scheduler::observe(const CpuBlock& block) {
  const std::scoped_lock lock(mutex_);
  bytes_done_ += block.input_bytes;
  busy_seconds_ = block.starved ? 0 : busy_seconds_ + block.seconds;

  const double in_time = cpu_block_seconds(block) / std::max(block.seconds, 1e-6) * block.items;
  const auto wanted =
      static_cast<std::size_t>(std::min({in_time, 4.0 * (block.items + block.failed), 1.0 * most_items_}));
  const std::size_t least =
      std::clamp<std::size_t>(4 * block.failed, 1, std::min(kMostAfterFailures, most_items_));
  cpu_items_ = round_up(std::max(wanted, least), shape_.cpu_granule);

  on_cpu_.items += block.items;
  on_cpu_.seconds += block.seconds;
  on_cpu_.kernel_seconds += block.kernel_seconds;
  if (!may_start_gpu_) return;
  weigh(block);
  if (!gpu_would_win()) return;
  may_start_gpu_ = false;
  // Where no thread is needed or to be had, the next claim does the work.
  const auto policy = pool_.is_warm(options_.device.gpus) ? std::launch::deferred
                                                          : std::launch::async | std::launch::deferred;
  starting_ = std::async(policy, [this] { return start_gpus(); });
}

/// How long all threads would take over the rest of the job, if each takes so long over a byte of input.
double Scheduler::seconds_ahead(double seconds_per_byte) const {
  if (!shape_.input_bytes) return busy_seconds_ / threads();
  const double bytes_ahead = static_cast<double>(*shape_.input_bytes) - static_cast<double>(bytes_done_);
  return seconds_per_byte * bytes_ahead / threads();
}

double Scheduler::cpu_block_seconds(const CpuBlock& block) const {
  // A GPU's results would wait behind a long block, and so would a caller who wants to stop.
  if (may_start_gpu_ || starting_.valid()) return kShortBlockSeconds;
  return std::clamp(seconds_ahead(block.seconds / block.input_bytes) / 8, kShortBlockSeconds,
                    shape_.may_be_stopped ? kLongBlockSeconds / 2 : kLongBlockSeconds);
}

double Scheduler::saved_by_gpu(const CpuBlock& block) const {
  return block.kernel_seconds - kGpuSecondsPerByte * shape_.item_bytes * block.items;
}

void Scheduler::weigh(const CpuBlock& block) {
  // A thread's first few items also pay for its set-up.
  if (block.items <= std::max<std::size_t>(shape_.cpu_granule, 7) &&
      block.kernel_seconds < kShortBlockSeconds / 2)
    return;
  saved_seconds_ += saved_by_gpu(block);
  recent_ = {.input_bytes = kMemory * recent_.input_bytes + block.input_bytes,
             .seconds = kMemory * recent_.seconds + block.seconds,
             .saved = kMemory * recent_.saved + saved_by_gpu(block)};
}

bool Scheduler::gpu_would_win() const {
  const double reading = kReadSecondsPerByte * recent_.input_bytes * threads();
  const double saved = std::min(recent_.saved, recent_.seconds - reading);
  if (saved <= 0) return false;
  // The less has been timed, the clearer the gain must be.
  const double share = saved / (recent_.seconds + kShortBlockSeconds);
  const double startup = pool_.is_warm(options_.device.gpus)
                             ? experience_.seconds_on_gpu(shape_.items.value_or(0))
                             : kGpuStartupSeconds - pool_.missed_seconds();
  return share * seconds_ahead(recent_.seconds / recent_.input_bytes) > std::max(startup, kWarmStartSeconds);
}

}  // namespace gpucrypt
