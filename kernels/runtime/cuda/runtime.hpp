// Owners for CUDA resources, and the check that every runtime call passes through.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "kernels/runtime/gpu.hpp"

namespace gpucrypt::cuda {

/// Throws GpuOutOfMemory or GpuError unless `result` is success.
void check(cudaError_t result, const char* action);

/// Makes a device current, and then gives the thread back the context that it had. cudaSetDevice could not:
/// it would start the earlier device if nobody had.
class DeviceScope {
 public:
  /// Never throws, so that destructors can use it too.
  explicit DeviceScope(int index);
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope();

  void require_selected() const { check(selected_, "start the GPU"); }

 private:
  void* earlier_ = nullptr;
  cudaError_t selected_;
};

struct Destroy {
  void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
  void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
};

using StreamHandle = std::unique_ptr<CUstream_st, Destroy>;
using Event = std::unique_ptr<CUevent_st, Destroy>;

StreamHandle make_stream();

/// Waiting for the event sleeps, which leaves the core to parsing.
Event make_event();

double seconds_between(const Event& earlier, const Event& later);

/// Lifts the limit of 48 KiB on a kernel's shared memory, on the current device.
void allow_all_shared_memory(const void* kernel);

/// Memory that only grows, and is wiped before it is freed.
class Buffer {
 public:
  enum class Memory { device, pinned_host };

  explicit Buffer(Memory kind) : kind_(kind) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { release(); }

  /// Returns room for `bytes`. If the buffer has to grow, it grows to `roomy`, and its contents are lost.
  Byte* reserve(std::size_t bytes, std::size_t roomy);
  /// Freeing waits for the whole GPU, so this leaves room for the next request to be a little larger.
  Byte* reserve(std::size_t bytes) { return reserve(bytes, bytes + bytes / 8); }
  void release();

  Byte* data() const { return static_cast<Byte*>(memory_); }
  std::size_t size() const { return bytes_; }

 private:
  Memory kind_;
  void* memory_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace gpucrypt::cuda
