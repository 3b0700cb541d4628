// Runs a test case on the host and, where there is one, on a GPU.
#pragma once

#include "core/engine/devices.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::test {

/// The machine's GPU, or null. The first call reports a skip if there is none. One that is broken fails the
/// test.
inline Gpu* gpu_if_any() {
  static Gpu* const gpu = []() -> Gpu* {
    try {
      list_gpus();
    } catch (const GpuUnusable&) {
      throw;
    } catch (const GpuError& error) {
      WARN("skipping the GPU: " << error.what());
      return nullptr;
    }
    static const Gpus* const gpus =
        new Gpus(open_gpus({}));  // never destroyed: the CUDA runtime shuts down first
    return gpus->front().get();
  }();
  return gpu;
}

/// Null for the host, and then the GPU if there is one.
inline std::vector<Gpu*> test_devices() {
  if (gpu_if_any() == nullptr) return {nullptr};
  return {nullptr, gpu_if_any()};
}

}  // namespace gpucrypt::test
