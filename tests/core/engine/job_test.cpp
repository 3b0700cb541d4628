// Whole jobs on stand-in GPUs, which run the kernels' host build and fail on demand.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "core/engine/job.hpp"
#include "core/rsa/cipher.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::test {
namespace {

namespace fs = std::filesystem;

/// Sees each launch's number and size before it runs.
using Hook = std::function<void(int launch, std::size_t items)>;

class HostGpu final : public Gpu {
 public:
  HostGpu(int index, Hook hook) : info_{.index = index, .name = "stand-in"}, hook_(std::move(hook)) {}

  const GpuInfo& info() const override { return info_; }
  const Byte* upload(std::span<const Byte> constants) override { return constants.data(); }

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

/// Unpadded encryption, whose results are the same on every run.
struct EncryptionJob {
  static constexpr int kRecords = 600;

  fs::path folder = fs::temp_directory_path() / ("gpucrypt-job-test-" + std::to_string(getpid()));
  std::unique_ptr<Operation> operation =
      make_rsa_encrypt(KeyRing({GPUCRYPT_SAMPLES "/keys/rsa-2048.pub.pem"}, Passphrase("")),
                       {.padding = RsaCipherSettings::Padding::none});
  JobOptions job;
  std::string expected;

  EncryptionJob() {
    fs::create_directory(folder);
    job.input.path = folder / "in";
    job.output.path = folder / "out";
    job.records.encoding = Encoding::hex;
    std::ofstream input(job.input.path);
    for (int i = 0; i < kRecords; ++i)
      input << std::string(507, '0') << (i % 97 == 50 ? 1 : 10000 + i) << "\n";
    input.close();

    job.schedule = {.device = parse_device("cpu"), .threads = 1};
    run_job(*operation, job);
    expected = contents(job.output.path);
    fs::remove(job.output.path);
  }

  ~EncryptionJob() { fs::remove_all(folder); }

  Report run(std::string_view device, std::size_t batch_size, const Hook& hook) {
    const GpuOpener open = [&hook](const std::vector<int>& indices) {
      Gpus gpus;
      for (const int index : indices) gpus.push_back(std::make_unique<HostGpu>(index, hook));
      return gpus;
    };
    job.schedule = {parse_device(device), 3, batch_size, open};
    return run_job(*operation, job);
  }
};

}  // namespace

TEST_CASE_METHOD(EncryptionJob, "two GPUs share one ordered job, whichever launch ends first") {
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

TEST_CASE_METHOD(EncryptionJob, "exhausted GPU memory gives smaller launches and the same results") {
  std::atomic<int> refusals = 0;
  run("gpu:0", kRecords, [&](int, std::size_t items) {
    if (items <= 200) return;
    ++refusals;
    throw GpuOutOfMemory("full");
  });
  CHECK(refusals == 3);
  CHECK(contents(job.output.path) == expected);
}

TEST_CASE_METHOD(EncryptionJob, "a GPU that has no memory at all stops the job") {
  CHECK_THROWS_AS(run("gpu:0", kRecords, [](int, std::size_t) { throw GpuOutOfMemory("full"); }), GpuError);
  CHECK_FALSE(fs::exists(job.output.path));
}

TEST_CASE_METHOD(EncryptionJob,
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

}  // namespace gpucrypt::test
