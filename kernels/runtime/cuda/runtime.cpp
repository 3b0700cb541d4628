#include "kernels/runtime/cuda/runtime.hpp"

#include <cstring>

#include "kernels/runtime/shared_library.hpp"

namespace gpucrypt::cuda {

void check(cudaError_t result, const char* action) {
  if (result == cudaSuccess) return;
  cudaGetLastError();  // clears the error, if the context survived it
  const std::string message = std::string("CUDA could not ") + action + ": " + cudaGetErrorString(result);
  if (result == cudaErrorMemoryAllocation) throw GpuOutOfMemory(message);
  throw GpuError(message);
}

namespace {

/// The runtime has loaded it already.
struct Driver {
  SharedLibrary library{{"libcuda.so.1"}, "cannot load the NVIDIA driver"};
  int (*get_context)(void**) = library.function<int(void**)>("cuCtxGetCurrent");
  int (*set_context)(void*) = library.function<int(void*)>("cuCtxSetCurrent");
};

const Driver& driver() {
  static const Driver loaded;
  return loaded;
}

}  // namespace

DeviceScope::DeviceScope(int index) {
  driver().get_context(&earlier_);
  selected_ = cudaSetDevice(index);
}

DeviceScope::~DeviceScope() { driver().set_context(earlier_); }

StreamHandle make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  return StreamHandle(stream);
}

Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventBlockingSync), "create an event");
  return Event(event);
}

double seconds_between(const Event& earlier, const Event& later) {
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, earlier.get(), later.get()), "read a timer");
  return milliseconds / 1e3;
}

void allow_all_shared_memory(const void* kernel) {
  int device = 0;
  int most = 0;
  check(cudaGetDevice(&device), "find the current GPU");
  check(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, device), "describe the GPU");
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "describe a kernel");
  most -= static_cast<int>(attributes.sharedSizeBytes);
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most),
        "reserve shared memory");
}

Byte* Buffer::reserve(std::size_t bytes, std::size_t roomy) {
  if (bytes > bytes_) {
    release();
    check(kind_ == Memory::device ? cudaMalloc(&memory_, roomy) : cudaMallocHost(&memory_, roomy),
          "allocate memory");
    bytes_ = roomy;
  }
  return data();
}

// Errors are ignored here: this also runs while a failed context unwinds.
void Buffer::release() {
  if (bytes_ == 0) return;
  if (kind_ == Memory::device) {
    cudaMemset(memory_, 0, bytes_);
    cudaStreamSynchronize(nullptr);
    cudaFree(memory_);
  } else {
    explicit_bzero(memory_, bytes_);
    cudaFreeHost(memory_);
  }
  memory_ = nullptr;
  bytes_ = 0;
}

}  // namespace gpucrypt::cuda
