// Whole jobs on stand-in GPUs, which run the kernels' host build and fail on demand.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "core/frontends/formats/file_job.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/host_gpu.hpp"
#include "tests/support/toy.hpp"

namespace gpucrypt::test {
namespace {

namespace fs = std::filesystem;

using Hook = decltype(HostGpu::Hooks::before_launch);

std::string contents(const fs::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

struct StirringJob {
  static constexpr int kRecords = 600;

  fs::path folder = fs::temp_directory_path() / ("gpucrypt-job-test-" + std::to_string(getpid()));
  Prepared prepared{std::make_unique<toy::Stir>(), toy::kRows, {}};
  FileJob job;
  std::string expected;

  StirringJob() {
    fs::create_directory(folder);
    job.input.path = folder / "in";
    job.output.path = folder / "out";

    std::ofstream input(job.input.path);
    for (int i = 0; i < kRecords; ++i) input << (i % 97 == 50 ? 0 : 10000 + i) << "\n";
    input.close();

    job.run.schedule = {.device = parse_device("cpu"), .threads = 1};
    Engine engine;
    run_file_job(engine, prepared, toy::kSchema, job);
    expected = contents(job.output.path);
    fs::remove(job.output.path);
  }

  ~StirringJob() { fs::remove_all(folder); }

  Report run(std::string_view device, std::size_t batch_size, const Hook& hook) {
    return run_with(device, batch_size, {hook});
  }

  Report run_with(std::string_view device, std::size_t batch_size, const HostGpu::Hooks& hook) {
    const GpuOpener open = [&hook](const std::vector<int>& indices) {
      Gpus gpus;
      if (indices.empty()) gpus.push_back(std::make_unique<HostGpu>(0, hook));
      for (const int index : indices) gpus.push_back(std::make_unique<HostGpu>(index, hook));
      return gpus;
    };
    job.run.schedule = {parse_device(device), 3, batch_size};
    Engine engine(open);
    if (device == "auto") engine.gpus().open({});
    return run_file_job(engine, prepared, toy::kSchema, job);
  }
};

}  // namespace

TEST_CASE_METHOD(StirringJob, "two GPUs share one ordered job, whichever launch ends first") {
  const Report report = run("gpu:0,gpu:1", 20, [](int launch, std::size_t) {
    std::this_thread::sleep_for(std::chrono::milliseconds(launch % 3 == 0 ? 20 : 0));
  });
  CHECK(contents(job.output.path) == expected);
  CHECK(report.gpus.size() == 2);
  CHECK(report.items == kRecords);
  CHECK(report.failed == 6);
  CHECK(report.items_on_cpu() == 0);
  CHECK(report.seconds.kernel <= report.seconds.wall);
}

TEST_CASE_METHOD(StirringJob, "exhausted GPU memory gives smaller launches and the same results") {
  std::atomic<int> refusals = 0;
  run("gpu:0", kRecords, [&](int, std::size_t bytes) {
    if (bytes <= 3000) return;
    ++refusals;
    throw GpuOutOfMemory("full");
  });
  CHECK(refusals == 2);
  CHECK(contents(job.output.path) == expected);
}

TEST_CASE_METHOD(StirringJob, "a GPU that has no memory at all stops the job") {
  CHECK_THROWS_AS(run("gpu:0", kRecords, [](int, std::size_t) { throw GpuOutOfMemory("full"); }), GpuError);
  CHECK_FALSE(fs::exists(job.output.path));
}

TEST_CASE_METHOD(StirringJob,
                 "a GPU error keeps the results before it, in the partial file, and none after") {
  const auto fail_once = [](int launch, std::size_t) {
    if (launch == 15) throw GpuError("fell off the bus");
  };
  CHECK_THROWS_WITH(run("gpu:0", 20, fail_once), mentions("fell off the bus"));
  CHECK_FALSE(fs::exists(job.output.path));
  const std::string partial = contents(job.output.path + ".partial");
  CHECK(partial.size() < expected.size());
  CHECK(expected.starts_with(partial));
}

TEST_CASE_METHOD(StirringJob, "with auto, a GPU that fails midway hands the rest to the CPU") {
  constexpr int kCopies = 40;  // So many that a GPU is worth taking.
  const std::string once = contents(job.input.path);
  std::ofstream input(job.input.path);
  for (int i = 0; i < kCopies; ++i) input << once;
  input.close();
  std::atomic<int> launches = 0;
  const Report report = run("auto", 20, [&](int launch, std::size_t) {
    ++launches;
    if (launch >= 3) throw GpuError("fell off the bus");
  });
  CHECK(launches > 3);
  CHECK(report.items - report.items_on_cpu() <= 3 * 20 + report.failed);
  CHECK(report.failed == kCopies * 6);
  CHECK(contents(job.output.path).starts_with(expected));
}

TEST_CASE_METHOD(StirringJob, "a result that fails its check on a GPU is computed again on the CPU") {
  const bool only_once = GENERATE(false, true);
  std::atomic<int> spoilt = 0;
  const auto spoil = [&](const Step& step, const Batch& batch) {
    if (step.block_threads != kWarpLanes || (only_once && spoilt > 0)) return;
    ++spoilt;
    batch.output(7)[0] ^= 1;
    batch.statuses[7] = Status::check_failed;
  };
  const Report report = run_with("gpu:0", kRecords, {.after_step = spoil});
  CHECK(contents(job.output.path) == expected);
  CHECK(report.recomputed == 1);
  CHECK(report.items_on_cpu() == 0);
}

TEST_CASE_METHOD(StirringJob, "a result that a GPU leaves unwritten stops the job") {
  const auto skip = [](const Step& step, const Batch& batch) {
    if (step.block_threads == kWarpLanes) batch.statuses[7] = Status::unwritten;
  };
  CHECK_THROWS_WITH(run_with("gpu:0", kRecords, {.after_step = skip}), mentions("unwritten"));
}

TEST_CASE("a job that looks back runs no block before it has seen the earlier ones") {
  struct Watch final : JobState {
    bool looks_back() const override { return true; }

    void preview(const Items& items) override {
      if (items.size() == 0 || little_endian(items[toy::kSeed][0])[0] != 10000) return;
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      has_seen_first = true;
    }

    std::atomic<bool> has_seen_first = false;
  };

  struct LooksBack final : toy::Stir {
    std::unique_ptr<JobState> begin_job() const override { return std::make_unique<Watch>(); }

    void run(Block& block) const override {
      if (!static_cast<Watch*>(block.state())->has_seen_first) throw JobError("too early");
      Stir::run(block);
    }
  };

  StirringJob stirring;
  Prepared prepared{std::make_unique<LooksBack>(), toy::kRows, {}};
  stirring.job.run.schedule = {.device = parse_device("cpu"), .threads = 4, .batch_size = 1};
  Engine engine;
  run_file_job(engine, prepared, toy::kSchema, stirring.job);
  CHECK(contents(stirring.job.output.path) == stirring.expected);
}

}  // namespace gpucrypt::test
