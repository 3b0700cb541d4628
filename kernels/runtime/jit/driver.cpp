#include "kernels/runtime/jit/driver.hpp"

#include <algorithm>
#include <limits>

#include "kernels/runtime/clock.hpp"
#include "kernels/runtime/gpu.hpp"

namespace gpucrypt::jit {
namespace {

/// CUcontext, CUmodule, CUfunction and CUstream; CUdeviceptr.
using Handle = void*;
using Address = unsigned long long;

/// Values of CUdevice_attribute.
constexpr int kMultiprocessorCount = 16;
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;

template <class T, class Release>
auto release_at_exit(T& resource, Release release) {
  return std::unique_ptr<T, Release>(&resource, release);
}

}  // namespace

/// The arguments must have the types of the function's parameters. It returns 0 for success.
template <class... Arguments>
int Driver::attempt(const char* function, Arguments... arguments) const {
  return library_.function<int(Arguments...)>(function)(arguments...);
}

template <class... Arguments>
void Driver::call(const char* function, Arguments... arguments) const {
  const int result = attempt(function, arguments...);
  if (result == 0) return;
  const char* reason = nullptr;
  attempt("cuGetErrorString", result, &reason);
  throw GpuError(std::string(function) + " failed: " + (reason != nullptr ? reason : "unknown error"));
}

Driver::Driver() : library_({"libcuda.so.1"}, "there is no NVIDIA driver, so no GPU to run on") {
  call("cuInit", 0U);
  call("cuDeviceGet", &device_, 0);
  Handle context = nullptr;
  call("cuDevicePrimaryCtxRetain", &context, device_);
  call("cuCtxSetCurrent", context);
}

Driver::~Driver() { attempt("cuDevicePrimaryCtxRelease_v2", device_); }

std::string Driver::name() const {
  char text[256] = {};
  call("cuDeviceGetName", text, static_cast<int>(sizeof text), device_);
  return text;
}

int Driver::architecture() const { return 10 * attribute(kCapabilityMajor) + attribute(kCapabilityMinor); }

int Driver::multiprocessors() const { return attribute(kMultiprocessorCount); }

int Driver::attribute(int which) const {
  int value = 0;
  call("cuDeviceGetAttribute", &value, which, device_);
  return value;
}

double Driver::run(const std::string& cubin, const Launch& launch, std::span<Limb> words) const {
  Handle module = nullptr;
  call("cuModuleLoadData", &module, cubin.data());
  const auto unload = release_at_exit(module, [this](Handle* loaded) { attempt("cuModuleUnload", *loaded); });
  Handle kernel = nullptr;
  call("cuModuleGetFunction", &kernel, module, launch.kernel);

  Address memory = 0;
  call("cuMemAlloc_v2", &memory, words.size_bytes());
  const auto free = release_at_exit(memory, [this](Address* address) { attempt("cuMemFree_v2", *address); });
  call("cuMemcpyHtoD_v2", memory, words.data(), words.size_bytes());

  int parameter = launch.parameter;
  void* arguments[] = {&memory, &parameter};
  double fastest = std::numeric_limits<double>::infinity();
  for (int repeat = 0; repeat < launch.repeats; ++repeat) {
    const double start = now();
    call("cuLaunchKernel", kernel, static_cast<unsigned>(launch.blocks), 1U, 1U, unsigned{kBlockThreads}, 1U,
         1U, /*shared bytes*/ 0U, /*stream*/ Handle{}, arguments, /*extra*/ Handle{});
    call("cuCtxSynchronize");
    fastest = std::min(fastest, now() - start);
  }
  call("cuMemcpyDtoH_v2", words.data(), memory, words.size_bytes());
  return fastest;
}

}  // namespace gpucrypt::jit
