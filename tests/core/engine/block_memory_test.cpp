#include "core/engine/block_memory.hpp"

#include "core/plumbing/support/test_values.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/host_gpu.hpp"

namespace gpucrypt {
namespace {

TEST_CASE(
    "a long column reaches a GPU whole, however many cores are idle, and they are idle again after it") {
  const int count = GENERATE(1, 2, 5);
  std::vector<Byte> bytes((9 << 20) + 13);
  TestValues(1).fill(bytes);
  test::HostGpu gpu(0, {});
  Meters meters;
  Permits cores(count);
  cores.lock();
  BlockMemory memory(meters, cores);
  memory.begin(&gpu);

  const Byte* const back = memory.fetch(memory.put(bytes), bytes.size());
  memory.wait();
  CHECK(std::memcmp(back, bytes.data(), bytes.size()) == 0);
  int idle = 0;
  while (cores.try_lock()) ++idle;
  CHECK(idle == count - 1);
}

}  // namespace
}  // namespace gpucrypt
