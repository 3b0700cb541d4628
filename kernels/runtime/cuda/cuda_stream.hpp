// A CUDA stream with its buffers, which outlast a job.
#pragma once

#include <array>
#include <list>

#include "kernels/runtime/cuda/runtime.hpp"

namespace gpucrypt::cuda {

/// Hands out pieces of a few large buffers, since CUDA is slow to allocate and waits for the GPU to free.
class Slabs {
 public:
  Slabs(Buffer::Memory kind, std::size_t least_bytes) : kind_(kind), least_bytes_(least_bytes) {}

  Byte* take(std::size_t bytes);
  /// Takes all pieces back.
  void reset();
  /// Queues the wiping of all that was handed out since the last time.
  void wipe(cudaStream_t stream);

 private:
  struct Slab {
    explicit Slab(Buffer::Memory kind) : buffer(kind) {}

    Buffer buffer;
    std::size_t taken = 0;
    std::size_t soiled = 0;
  };

  Buffer::Memory kind_;
  std::size_t least_bytes_;
  std::list<Slab> slabs_;
};

/// Its device must be current.
class CudaStream final : public Stream {
 public:
  CudaStream();

  Byte* allocate(std::size_t bytes) override { return memory_.take(bytes); }
  Byte* allocate_pinned(std::size_t bytes) override { return pinned_.take(bytes); }
  Byte* workspace(std::size_t bytes) override;

  void upload(void* to, const void* pinned, std::size_t bytes) override;
  void download(void* pinned, const void* from, std::size_t bytes) override;
  void download_rows(void* pinned, const void* from, std::size_t stride, std::size_t width,
                     std::size_t rows) override;
  void fill(void* memory, Byte value, std::size_t bytes) override;
  void launch(const Step& step, const Batch& batch) override;
  LaunchTimes wait() override;

  /// Ends any work, and takes all memory back. It throws nothing.
  void reset();
  bool has_remains() const { return has_remains_; }
  /// `end_wiping` waits for what `begin_wiping` has queued, so that all streams can wipe at once.
  void begin_wiping();
  void end_wiping();

 private:
  /// Those of `LaunchTimes`.
  enum Moment { started, uploaded, computed, downloaded, moments };

  /// Records the events up to that one, where they are still to come.
  void reach(Moment moment);

  StreamHandle stream_ = make_stream();
  std::array<Event, moments> events_ = {make_event(), make_event(), make_event(), make_event()};
  int reached_ = 0;

  // CUDA gives only differences between events, as floats. Measuring from the last wait keeps them small.
  Event clock_event_ = make_event();
  double clock_ = 0;

  Slabs memory_{Buffer::Memory::device, 16 << 20};
  Slabs pinned_{Buffer::Memory::pinned_host, 1 << 20};
  Buffer workspace_{Buffer::Memory::device};
  std::size_t soiled_of_workspace_ = 0;
  bool has_remains_ = false;
};

}  // namespace gpucrypt::cuda
