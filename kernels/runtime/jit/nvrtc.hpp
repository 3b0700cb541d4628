// NVRTC, the run-time CUDA compiler. It is loaded on demand, and the build needs neither it nor its header.
#pragma once

#include <string>

#include "kernels/runtime/shared_library.hpp"

namespace gpucrypt::jit {

class Nvrtc {
 public:
  /// Looks on the loader's path, then in the toolkit at $CUDA_HOME or /usr/local/cuda. Throws if absent.
  Nvrtc();

  /// Returns a cubin for an architecture such as 90. Throws a GpuError with the compiler's log. Thread-safe.
  std::string compile(const std::string& source, int architecture) const;

 private:
  SharedLibrary library_;
};

}  // namespace gpucrypt::jit
