// The library in a program that uses CUDA itself.
#include <cuda_runtime_api.h>

#include <thread>

#include "gpucrypt/commands.hpp"
#include "kernels/runtime/shared_library.hpp"
#include "tests/support/gpu.hpp"

namespace gpucrypt::test {

TEST_CASE("a call leaves the thread's CUDA context as it was, or without one") {
  if (gpu_if_any() == nullptr) return;
  const SharedLibrary driver({"libcuda.so.1"}, "no driver");
  const auto context = [get = driver.function<int(void**)>("cuCtxGetCurrent")] {
    void* current = nullptr;
    get(&current);
    return current;
  };
  const bool has_own = GENERATE(false, true);
  void* before = nullptr;
  void* after = &before;
  std::thread([&] {
    int count = 0;
    if (has_own && cudaGetDeviceCount(&count) == cudaSuccess) cudaSetDevice(count - 1);
    before = context();
    ecmul(std::vector<int>{1}, {{"curve", "P-256"}, {"device", "gpu:0"}});
    gpucrypt_release();
    after = context();
  }).join();
  CHECK((before != nullptr) == has_own);
  CHECK(after == before);
}

}  // namespace gpucrypt::test
