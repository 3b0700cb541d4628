#include "kernels/runtime/cuda/cuda_stream.hpp"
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
std::vector<Byte> inherited(const void* address) {
  Buffer heir(Buffer::Memory::device);
  REQUIRE(heir.reserve(kBytes) == address);
  std::vector<Byte> found(kBytes);
  copy(found.data(), address);
  return found;
}

}  // namespace

TEST_CASE("GPU memory is wiped when it is freed, which CUDA alone does not do") {
  if (gpu_if_any() == nullptr) return;
  Buffer neighbour(Buffer::Memory::device);  // keeps the page mapped
  neighbour.reserve(kBytes);

  void* plain = nullptr;
  cuda::check(cudaMalloc(&plain, kBytesWithSpare), "allocate");
  copy(plain, kSecret.data());
  cuda::check(cudaFree(plain), "free");
  REQUIRE(inherited(plain) == kSecret);

  Buffer buffer(Buffer::Memory::device);
  Byte* const memory = buffer.reserve(kBytes);
  copy(memory, kSecret.data());
  buffer.release();
  CHECK(inherited(memory) == std::vector<Byte>(kBytes, 0));
}

TEST_CASE("a stream wipes the pinned memory that it has handed out") {
  if (gpu_if_any() == nullptr) return;
  cuda::CudaStream stream;
  Byte* const pinned = stream.allocate_pinned(kBytes);
  std::ranges::copy(kSecret, pinned);
  stream.reset();
  stream.begin_wiping();
  stream.end_wiping();
  CHECK(std::vector(pinned, pinned + kBytes) == std::vector<Byte>(kBytes, 0));
}

}  // namespace gpucrypt::test
