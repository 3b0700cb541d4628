// The GPUs that have been started, with their streams and buffers.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "core/engine/devices.hpp"

namespace gpucrypt {

/// Thread-safe. `indices` are those of a `DeviceChoice`.
class GpuPool {
 public:
  explicit GpuPool(GpuOpener opener) : opener_(std::move(opener)) {}

  /// Starts them unless they are warm. Throws a GpuError.
  Gpus open(const std::vector<int>& indices);
  bool is_warm(const std::vector<int>& indices) const;

  /// True once a GPU has failed, after which `auto` asks for none.
  bool has_failed() const { return failed_; }
  void note_failure() { failed_ = true; }

  /// The time that a GPU would have saved earlier jobs, each too short to start one.
  double missed_seconds() const { return missed_seconds_; }
  void add_missed_seconds(double seconds) { missed_seconds_ += seconds; }

  /// Wipes what launches have left in the buffers that are not in use.
  void wipe();
  /// Frees all buffers, once the jobs that use them have ended.
  void close();
  /// For a process that is about to end: wipes them, and leaves the freeing to the system, which is faster.
  void abandon();

 private:
  GpuOpener opener_;
  std::mutex opening_;
  mutable std::mutex mutex_;
  std::map<std::vector<int>, Gpus> warm_;
  std::atomic<bool> failed_ = false;
  std::atomic<double> missed_seconds_ = 0;
};

}  // namespace gpucrypt
