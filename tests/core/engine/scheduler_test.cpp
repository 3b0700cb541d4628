#include "core/engine/scheduler.hpp"

#include "tests/support/catch.hpp"

namespace gpucrypt::test {
namespace {

/// Feeds a four-thread scheduler blocks of ten 100-byte records, and says whether it asked for a GPU.
bool starts_gpu(std::optional<std::uint64_t> input_bytes, double seconds_per_block, int blocks,
                bool starved = false) {
  bool asked = false;
  const GpuOpener none = [&asked](const std::vector<int>&) -> Gpus {
    asked = true;
    throw GpuError("none");
  };
  {
    Scheduler scheduler({.threads = 4, .open_gpus = none}, {input_bytes, 64, 1});
    for (int i = 0; i < blocks; ++i) {
      REQUIRE(scheduler.next().gpu == nullptr);
      scheduler.observe({10, 1000, seconds_per_block, seconds_per_block, starved});
    }
  }
  return asked;
}

}  // namespace

TEST_CASE("auto starts a GPU for a file only if the CPU would take longer than that") {
  CHECK_FALSE(starts_gpu(20'000, 0.01, 20));
  CHECK(starts_gpu(2'000'000, 0.01, 1));
  CHECK_FALSE(starts_gpu(1'000'000'000'000, 1e-7, 20));  // cheaper than the copies
}

TEST_CASE("auto starts a GPU for a pipe only if it stays full") {
  CHECK_FALSE(starts_gpu(std::nullopt, 0.01, 20));
  CHECK(starts_gpu(std::nullopt, 0.01, 2000));
  CHECK_FALSE(starts_gpu(std::nullopt, 0.01, 2000, true));
}

TEST_CASE("more cores do not put more records in flight") {
  const auto in_flight = [](int threads) {
    Scheduler scheduler({.device = parse_device("cpu"), .threads = threads}, {1ULL << 40, 64, 1});
    scheduler.observe({100'000, 1'000'000, 0.001, 0.001, false});
    const Scheduler::Assignment block = scheduler.next();
    return std::pair(block.workers * block.max_records, block.workers * block.max_bytes);
  };
  CHECK(in_flight(256) == in_flight(16));
}

TEST_CASE("--device names") {
  CHECK(parse_device("gpu:2,gpu:0,gpu:2").gpus == std::vector{2, 0, 2});
  for (const char* wrong : {"", "gpu:", "gpu:-1", "gpu:0,", "gpu:0,cpu", "gpu:1x", "tpu"}) {
    CHECK_THROWS_WITH(parse_device(wrong), mentions("--device is"));
  }
}

}  // namespace gpucrypt::test
