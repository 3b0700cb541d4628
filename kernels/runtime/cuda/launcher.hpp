// One stream with its buffers. It carries one launch at a time.
#pragma once

#include "kernels/runtime/cuda/runtime.hpp"

namespace gpucrypt::cuda {

class Launcher {
 public:
  Launcher();

  /// With `destination`, which is on the GPU, the outputs go there and nothing comes back.
  LaunchTimes run(const Program& program, std::span<const Segment> segments, Byte* destination = nullptr);

  bool has_remains() const { return used_of_memory_ != 0; }
  void wipe();

 private:
  void launch(const Step& step, Batch batch);

  /// Reads the events, and moves the clock on to the last of them.
  LaunchTimes read_times();

  Stream stream_ = make_stream();
  Event started_ = make_event();
  Event uploaded_ = make_event();
  Event computed_ = make_event();
  Event downloaded_ = make_event();

  // CUDA gives only differences between events, as floats. Measuring from the last launch keeps them small.
  Event clock_event_ = make_event();
  double clock_ = 0;

  Buffer staging_{Buffer::Memory::pinned_host};
  Buffer memory_{Buffer::Memory::device};
  std::size_t used_of_staging_ = 0;  ///< Since the last `wipe`.
  std::size_t used_of_memory_ = 0;
};

}  // namespace gpucrypt::cuda
