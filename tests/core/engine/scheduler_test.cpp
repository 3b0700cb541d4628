#include "core/engine/scheduler.hpp"
#include "core/engine/host_limits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/host_gpu.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gpucrypt::test {
namespace {

/// A block of ten records that spends all its time in the kernel.
Scheduler::CpuBlock block_of(double seconds, std::size_t bytes = 1000, bool starved = false) {
  return {10, bytes, seconds, seconds, starved};
}

using Blocks = std::vector<Scheduler::CpuBlock>;

/// Feeds a four-thread scheduler the blocks, and says whether it asked for a GPU.
bool starts_gpu(std::optional<std::uint64_t> input_bytes, const Blocks& blocks, double missed_seconds = 0) {
  bool asked = false;
  const GpuOpener none = [&asked](const std::vector<int>&) -> Gpus {
    asked = true;
    throw GpuError("none");
  };
  {
    GpuPool pool(none);
    pool.add_missed_seconds(missed_seconds);
    Experience experience;
    Scheduler scheduler({.threads = 4}, {input_bytes, 64, 1}, pool, experience);
    for (const Scheduler::CpuBlock& block : blocks) {
      REQUIRE(scheduler.next().gpu == nullptr);
      scheduler.observe(block);
    }
  }
  return asked;
}

constexpr std::uint64_t kTerabyte = 1'000'000'000'000;

}  // namespace

TEST_CASE("auto starts a GPU for a file only if that saves more than its start-up") {
  CHECK_FALSE(starts_gpu(20'000, Blocks(20, block_of(0.01))));
  CHECK(starts_gpu(2'000'000, {block_of(0.01)}));
  CHECK_FALSE(starts_gpu(kTerabyte, Blocks(20, block_of(1e-7, 10))));          // cheaper than the copies
  CHECK_FALSE(starts_gpu(kTerabyte, Blocks(20, block_of(0.01, 10'000'000))));  // as quick as reading
}

TEST_CASE("many short jobs start a GPU that none of them would") {
  CHECK(starts_gpu(20'000, Blocks(20, block_of(0.01)), 0.4));
}

TEST_CASE("one slow block does not start a GPU, and many do") {
  Blocks blocks(20, block_of(0.001));
  blocks.push_back(block_of(0.01));
  CHECK_FALSE(starts_gpu(500'000, blocks));
  blocks.resize(60, block_of(0.01));
  CHECK(starts_gpu(500'000, blocks));
}

TEST_CASE("auto starts a GPU for a pipe only if it stays full") {
  CHECK_FALSE(starts_gpu(std::nullopt, Blocks(20, block_of(0.01))));
  CHECK(starts_gpu(std::nullopt, Blocks(2000, block_of(0.01))));
  CHECK_FALSE(starts_gpu(std::nullopt, Blocks(2000, block_of(0.01, 1000, true))));
}

TEST_CASE("blocks grow with cheap items, but not with failed ones") {
  const auto size_after_many = [](const Scheduler::CpuBlock& block) {
    GpuPool pool([](const std::vector<int>&) -> Gpus { throw GpuError("none"); });
    Experience experience;
    Scheduler scheduler({.device = {DeviceChoice::Kind::cpu}}, {kTerabyte, 64, 1}, pool, experience);
    for (int i = 0; i < 10; ++i) scheduler.observe(block);
    return scheduler.next().portion.items;
  };
  CHECK(size_after_many({.items = 1000, .input_bytes = 2000, .seconds = 1e-4}) == 4000);
  CHECK(size_after_many({.input_bytes = 2000, .seconds = 1e-4, .failed = 1000}) == 64);
  CHECK(size_after_many({.items = 1, .input_bytes = 2000, .seconds = 0.01, .failed = 999}) == 64);
}

TEST_CASE("workers beyond half of the cores rest while a GPU starts") {
  std::promise<void> fail;
  const GpuOpener slow = [&fail](const std::vector<int>&) -> Gpus {
    fail.get_future().wait();
    throw GpuError("none");
  };
  GpuPool pool(slow);
  Experience experience;
  Scheduler scheduler({}, {kTerabyte, 64, 1}, pool, experience);
  scheduler.observe_memory(1);
  const auto last_worker = [&] { scheduler.await_room(cpu_threads()); };
  last_worker();
  scheduler.observe(block_of(0.01));

  scheduler.await_room(0);
  const auto resting = std::async(std::launch::async, last_worker);
  const auto goes_on = [&] {
    return resting.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
  };
  CHECK_FALSE(goes_on());
  SECTION("until it fails") {
    fail.set_value();
    while (!goes_on()) scheduler.next();
  }
  SECTION("until the input ends") {
    scheduler.release_workers();
    resting.wait();
    fail.set_value();
  }
  CHECK(scheduler.next().gpu == nullptr);
}

TEST_CASE("neither more cores nor larger blocks put more in flight") {
  GpuPool pool(open_gpus);
  for (const int threads : {16, 256}) {
    for (const std::size_t block_bytes : {8 << 20, 64 << 20}) {
      Experience experience;
      Scheduler scheduler({.device = parse_device("cpu"), .threads = threads}, {kTerabyte, 64, 1}, pool,
                          experience);
      scheduler.observe_memory(block_bytes);
      const int workers = scheduler.next().workers;
      CHECK(workers * block_bytes <= 512 << 20);
      CHECK(workers * block_bytes >= 256 << 20);
      CHECK(scheduler.should_free(100, block_bytes));
      CHECK_FALSE(scheduler.should_free(0, block_bytes));
    }
  }
}

TEST_CASE("the tightest control group sets the CPU quota, and the memory") {
  const ScratchFolder folder;
  const std::filesystem::path root = std::filesystem::path(folder.write("empty", "")).parent_path();
  const auto put = [&](const std::string& name, std::string_view text) {
    std::filesystem::create_directories((root / name).parent_path());
    folder.write(name, text);
  };
  put("proc/self/cgroup", "3:cpu,cpuacct:/old\n0::/a/b\n");
  put("sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
  put("sys/fs/cgroup/cpu,cpuacct/old/cpu.cfs_quota_us", "-1\n");
  put("sys/fs/cgroup/cpu,cpuacct/old/cpu.cfs_period_us", "100000\n");
  CHECK(cpu_quota(root) == std::nullopt);
  put("sys/fs/cgroup/a/cpu.max", "250000 100000\n");
  CHECK(cpu_quota(root) == 3);
  put("sys/fs/cgroup/cpu,cpuacct/old/cpu.cfs_quota_us", "50000\n");
  CHECK(cpu_quota(root) == 1);

  put("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable: 3000 kB\n");
  put("sys/fs/cgroup/a/b/memory.max", "max\n");
  CHECK(usable_memory(root) == 3000 * 1024);
  put("sys/fs/cgroup/a/memory.max", "2000000\n");
  CHECK(usable_memory(root) == 2000000);
}

TEST_CASE("--device names") {
  CHECK(parse_device("gpu:2,gpu:0,gpu:2").gpus == std::vector{2, 0, 2});
  for (const char* wrong : {"", "gpu:", "gpu:-1", "gpu:0,", "gpu:0,cpu", "gpu:1x", "tpu"}) {
    CHECK_THROWS_WITH(parse_device(wrong), mentions("--device is"));
  }
}

TEST_CASE("jobs of each size come to start on the device that is quicker for them") {
  using enum Experience::Start;
  Experience experience;
  CHECK(experience.best_start(1000, 16) == on_cpu);
  experience.note_item_cost({.seconds = 2e-4, .saved = 2e-4});
  const auto starts = [&](std::size_t items) {
    std::vector<Experience::Start> chosen;
    for (int job = 0; job < 6; ++job) {
      const Experience::Start start = chosen.emplace_back(experience.best_start(items, 16));
      const double set_up = std::ranges::count(chosen, start) == 1 ? 0.03 : 0;
      experience.note_job(start, items, set_up + (start == on_gpu ? 0.004 : 2e-4 * items / 16));
    }
    return chosen;
  };
  CHECK(starts(1000) == std::vector(6, on_gpu));
  CHECK(starts(100) == std::vector{on_gpu, on_gpu, on_cpu, on_cpu, on_cpu, on_cpu});
}

TEST_CASE("a job is not taken for one of half its size") {
  Experience experience;
  for (int job = 0; job < 2; ++job) experience.note_job(Experience::Start::on_gpu, 512, 0.01);
  CHECK(experience.seconds_on_gpu(600) == 0.01);
  CHECK(experience.seconds_on_gpu(1000) == 0);
  CHECK(experience.seconds_on_gpu(std::numeric_limits<std::size_t>::max()) == 0);
}

TEST_CASE("a job leaves the CPU only to save more than such jobs have taken on the warm GPU") {
  static constexpr std::size_t kItems = 1000;
  const auto moves = [](double block_seconds) {
    GpuPool pool(
        [](const std::vector<int>&) { return Gpus{std::make_shared<HostGpu>(0, HostGpu::Hooks{})}; });
    pool.open({});
    Experience experience;
    for (int job = 0; job < 2; ++job) experience.note_job(Experience::Start::on_gpu, kItems, 0.5);
    Scheduler scheduler({.threads = 4},
                        {.input_bytes = kItems, .item_bytes = 64, .cpu_granule = 1, .items = kItems}, pool,
                        experience);
    REQUIRE(scheduler.next().gpu == nullptr);
    scheduler.observe(block_of(block_seconds, 10));
    return scheduler.next().gpu != nullptr;
  };
  CHECK_FALSE(moves(0.01));
  CHECK(moves(0.1));
}

TEST_CASE("a short job is shared among the threads") {
  GpuPool pool(open_gpus);
  Experience experience;
  experience.note_item_cost({.seconds = 1e-5});
  const auto first_block = [&](std::size_t items) {
    const JobShape shape{.input_bytes = items, .item_bytes = 64, .cpu_granule = 1, .items = items};
    return Scheduler({.threads = 4}, shape, pool, experience).next().portion.items;
  };
  CHECK(first_block(400) == 100);
  CHECK(first_block(10) >= 10);
}

}  // namespace gpucrypt::test
