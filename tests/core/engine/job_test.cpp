// Whole jobs on stand-in GPUs, which run the kernels' host build and fail on demand.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "core/frontends/formats/file_job.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"

namespace gpucrypt::test {
namespace {

namespace fs = std::filesystem;

/// Sees each launch's number and size before it runs.
using Hook = std::function<void(int launch, std::size_t items)>;

class HostGpu final : public Gpu {
 public:
  HostGpu(int index, Hook hook) : info_{.index = index, .name = "stand-in"}, hook_(std::move(hook)) {}

  const GpuInfo& info() const override { return info_; }
  Constants upload(std::span<const Byte> constants, std::span<const TableFilling> /*tables*/) override {
    return {Constants(), constants.data()};
  }

  LaunchTimes run(const Program& program, std::span<const Segment> segments) override {
    const double start = now();
    std::size_t items = 0;
    for (const Segment& segment : segments) items += segment.count;
    hook_(launches_++, items);
    for (const Segment& segment : segments) run_on_host(program, segment);
    return {start, start, now(), now()};
  }

 private:
  GpuInfo info_;
  Hook hook_;
  std::atomic<int> launches_ = 0;
};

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
  run("gpu:0", kRecords, [&](int, std::size_t items) {
    if (items <= 200) return;
    ++refusals;
    throw GpuOutOfMemory("full");
  });
  CHECK(refusals == 3);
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

TEST_CASE("an operation that looks back finishes no item before the earlier ones are packed") {
  struct LooksBack final : toy::Stir {
    bool looks_back() const override { return true; }

    void pack(const Item& item, Packer& packer) const override {
      if (!item.bytes(toy::kSeed).empty() && item.integer(toy::kSeed)[0] == 10000) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        first_is_packed = true;
      }
      Stir::pack(item, packer);
    }

    void finish(const Outcome& outcome, Answers& answers) const override {
      if (!first_is_packed) throw JobError("too early");
      Stir::finish(outcome, answers);
    }

    mutable std::atomic<bool> first_is_packed = false;
  };

  StirringJob stirring;
  Prepared prepared{std::make_unique<LooksBack>(), toy::kRows, {}};
  stirring.job.run.schedule = {.device = parse_device("cpu"), .threads = 4, .batch_size = 1};
  Engine engine;
  run_file_job(engine, prepared, toy::kSchema, stirring.job);
  CHECK(contents(stirring.job.output.path) == stirring.expected);
}

}  // namespace gpucrypt::test
