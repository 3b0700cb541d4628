// Runs cubins through the CUDA driver. It is loaded on demand, and the build needs neither it nor its header.
#pragma once

#include <span>
#include <string>

#include "kernels/runtime/shared_library.hpp"
#include "kernels/target/target.hpp"

namespace gpucrypt::jit {

/// The first GPU, for the thread that made this object. Every call throws a GpuError if the driver fails.
class Driver {
 public:
  static constexpr int kBlockThreads = 128;

  struct Launch {
    const char* kernel;  ///< extern "C" __global__ void kernel(uint32_t* words, int parameter)
    int blocks;
    int parameter;
    int repeats = 1;
  };

  Driver();
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  ~Driver();

  std::string name() const;
  int architecture() const;
  int multiprocessors() const;

  /// Copies `words` to the GPU, launches, and copies them back. Returns the seconds of the fastest repeat.
  double run(const std::string& cubin, const Launch& launch, std::span<Limb> words) const;

 private:
  template <class... Arguments>
  int attempt(const char* function, Arguments... arguments) const;

  template <class... Arguments>
  void call(const char* function, Arguments... arguments) const;

  int attribute(int which) const;

  SharedLibrary library_;
  int device_ = 0;
};

}  // namespace gpucrypt::jit
