// GPUs as the rest of the project sees them: no CUDA type appears here.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "kernels/runtime/stream.hpp"
#include "kernels/runtime/table_filling.hpp"

namespace gpucrypt {

class GpuError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The launch did not happen, and a smaller one may.
class GpuOutOfMemory : public GpuError {
 public:
  using GpuError::GpuError;
};

/// There is a GPU, but it or its driver is too old or broken.
class GpuUnusable : public GpuError {
 public:
  using GpuError::GpuError;
};

struct GpuInfo {
  int index;
  std::string name;
  int major;
  int minor;
  int multiprocessors;
  std::size_t memory_bytes;

  bool supported() const { return major >= 8; }
};

/// Returns at least one GPU, or throws a GpuError that says why there is none.
std::vector<GpuInfo> list_gpus();

/// One GPU with its streams and buffers, which it wipes when it is destroyed. Thread-safe, and leaves
/// each thread's current CUDA device as it was.
class Gpu {
 public:
  /// Blocks that can be in flight at once: the card's number of hardware queues.
  static constexpr int kStreams = 8;

  virtual ~Gpu() = default;

  virtual const GpuInfo& info() const = 0;

  /// A copy on the GPU with its tables, which is wiped when it is freed.
  using Constants = std::shared_ptr<const Byte>;
  virtual Constants upload(std::span<const Byte> constants, std::span<const TableFilling> tables) = 0;

  /// Zeros that outlast any stream and the GPU's object. They are wiped when they are freed, once all work on
  /// the GPU has ended, since other libraries may have been lent them.
  virtual std::shared_ptr<Byte> allocate_for_caller(std::size_t bytes) = 0;
  /// Waits for what other libraries have queued on CUDA's default stream. Throws a GpuError unless `memory`
  /// is this GPU's.
  virtual void await_caller(const void* memory) = 0;

  /// Waits for a stream that is free. The thread that takes it must also drop it.
  using Borrowed = std::unique_ptr<Stream, std::function<void(Stream*)>>;
  virtual Borrowed borrow() = 0;

  LaunchTimes run(const Program& program, const Segment& segment) {
    return run_on_stream(*borrow(), program, segment);
  }

  /// Wipes what launches have left in the buffers that are not in use.
  virtual void wipe() {}
  /// Frees them too.
  virtual void free_buffers() {}
};

std::unique_ptr<Gpu> open_gpu(const GpuInfo& info);

}  // namespace gpucrypt
