// A queue of work for one GPU, with memory for it. Nothing but `wait` blocks. One thread at a time may use
// it.
#pragma once

#include "kernels/stage/program.hpp"

namespace gpucrypt {

/// Moments of the work between two waits, in seconds of std::chrono::steady_clock.
struct LaunchTimes {
  double started;
  double uploaded;
  double computed;
  double downloaded;
};

/// Memory is aligned to 256 bytes, holds anything at first, and lasts until the stream is given back.
class Stream {
 public:
  virtual ~Stream() = default;

  virtual int tile_items() const { return kGpuTileItems; }

  // These throw GpuOutOfMemory.
  virtual Byte* allocate(std::size_t bytes) = 0;
  /// On the host, for `upload` and `download`.
  virtual Byte* allocate_pinned(std::size_t bytes) = 0;
  /// For one launch after another: each call may take the memory of the one before.
  virtual Byte* workspace(std::size_t bytes) = 0;

  virtual void upload(void* to, const void* pinned, std::size_t bytes) = 0;
  virtual void download(void* pinned, const void* from, std::size_t bytes) = 0;
  /// Packs `rows` of `width` bytes that lie `stride` apart, which is not less.
  virtual void download_rows(void* pinned, const void* from, std::size_t stride, std::size_t width,
                             std::size_t rows) = 0;
  virtual void fill(void* memory, Byte value, std::size_t bytes) = 0;
  virtual void launch(const Step& step, const Batch& batch) = 0;

  virtual LaunchTimes wait() = 0;
};

/// Runs one stage on the calling thread.
void run_on_host(const Step& step, const Batch& batch);

/// Lays out the buffers of a launch of `items`, padding included, in the stream's workspace. Inputs and
/// outputs are zeros. The caller sets `tile_constants`.
Batch make_batch(Stream& stream, const Program& program, std::size_t items);

/// Runs packed items in one launch and waits for their results. With `destination`, which is on the GPU, the
/// outputs go there and nothing comes back.
LaunchTimes run_on_stream(Stream& stream, const Program& program, const Segment& segment,
                          Byte* destination = nullptr);

}  // namespace gpucrypt
