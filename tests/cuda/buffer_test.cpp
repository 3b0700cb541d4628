#include "kernels/runtime/cuda/runtime.hpp"
#include "tests/support/gpu.hpp"

namespace gpucrypt::test {
namespace {

using cuda::Buffer;

constexpr std::size_t kBytes = 4096;
constexpr std::size_t kBytesWithSpare = kBytes + kBytes / 8;
const std::vector<Byte> kSecret(kBytes, 0xA5);

void copy(void* to, const void* from) {
  REQUIRE(cudaMemcpy(to, from, kBytes, cudaMemcpyDefault) == cudaSuccess);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
}

/// What the next owner of the freed memory at `address` finds there.
std::vector<Byte> inherited(Buffer::Memory place, const void* address) {
  Buffer heir(place);
  REQUIRE(heir.reserve(kBytes) == address);
  std::vector<Byte> found(kBytes);
  copy(found.data(), address);
  return found;
}

}  // namespace

TEST_CASE("GPU and pinned memory is wiped when it is freed, which CUDA alone does not do") {
  if (gpu_if_any() == nullptr) return;
  const bool on_device = GENERATE(true, false);
  const auto place = on_device ? Buffer::Memory::device : Buffer::Memory::pinned_host;
  Buffer neighbour(place);  // keeps the page mapped
  neighbour.reserve(kBytes);

  void* plain = nullptr;
  cuda::check(on_device ? cudaMalloc(&plain, kBytesWithSpare) : cudaMallocHost(&plain, kBytesWithSpare),
              "allocate");
  copy(plain, kSecret.data());
  cuda::check(on_device ? cudaFree(plain) : cudaFreeHost(plain), "free");
  REQUIRE(inherited(place, plain) == kSecret);

  Buffer buffer(place);
  Byte* const memory = buffer.reserve(kBytes);
  copy(memory, kSecret.data());
  buffer.release();
  CHECK(inherited(place, memory) == std::vector<Byte>(kBytes, 0));
}

}  // namespace gpucrypt::test
