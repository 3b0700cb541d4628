// The Sanitizer API calls this on each access of a kernel's machine code to memory. Each thread folds the
// instruction and the address into its own hash, so the hash depends on their order.
#include <sanitizer_patching.h>

#include "tests/constant_time/trace.hpp"

extern "C" __device__ __noinline__ SanitizerPatchResult on_access(void* data, uint64_t instruction,
                                                                  void* address, uint32_t, uint32_t,
                                                                  const void*) {
  const unsigned thread = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
  if (thread >= gpucrypt::test::kTracedThreads) return SANITIZER_PATCH_ERROR;
  auto& trace = static_cast<gpucrypt::test::ThreadTrace*>(data)[thread];
  const uint64_t mixed =
      (trace.hash ^ instruction << 20 ^ reinterpret_cast<uint64_t>(address)) * 0x9E3779B97F4A7C15;
  trace = {mixed ^ mixed >> 29, trace.accesses + 1};
  return SANITIZER_PATCH_SUCCESS;
}
