#include "core/tools/survey/survey.hpp"

#include <fmt/format.h>

#include <limits>

namespace gpucrypt {
namespace {

constexpr std::size_t kShortCallItems = 1000;
constexpr std::size_t kMostCallBytes = 1 << 30;
constexpr std::size_t kLeastItemBytes = 64;  // Some calls have only results.

// A GPU needs many launches to fill, and the CPU beside it only a few items for each core.
constexpr double kLongCallSeconds = 0.1;
constexpr double kComparisonSeconds = 0.03;
constexpr std::size_t kLeastItemsToCore = 8;
constexpr std::size_t kLeastItemsToGpu = 8192;

/// On short calls, `auto` tries each device twice.
constexpr int kCallsToLearn = 4;

struct TimedCall {
  double seconds;
  Report report;
  std::size_t result_bytes;
};

std::size_t bytes_of_results(ResultTable* table) {
  std::size_t total = 0;
  for (std::size_t column = 0; table != nullptr && column < table->columns(); ++column) {
    const gpucrypt_values& values = table->values(column);
    total += values.width != 0 ? values.width * table->size() : values.offsets[table->size()];
  }
  return total;
}

/// Calls on one device.
struct Caller {
  SampleBatch& batch;
  std::string_view device;
  int threads;

  /// The median of `runs`.
  TimedCall time(std::size_t items, int runs) const {
    batch.grow_to(items);
    std::vector<TimedCall> calls;
    for (int run = 0; run < runs; ++run) {
      const double start = now();
      Call::Done done = batch.run(items, device, threads);
      calls.push_back({now() - start, std::move(done.report), bytes_of_results(done.table.get())});
    }
    std::ranges::sort(calls, {}, &TimedCall::seconds);
    return calls[calls.size() / 2];
  }

  /// The items of a call that takes about `wanted` seconds, but at most `most`. Finding them also makes the
  /// tables that calls keep. The time of a call with one item is left out, since that may be long by itself.
  std::size_t items_for(double wanted, std::size_t most) const {
    constexpr std::size_t kGrowth = 8;
    time(1, 1);
    const double fixed = time(1, 1).seconds;
    for (std::size_t items = kGrowth; items < most;) {
      double seconds = time(items, 1).seconds - fixed;
      if (seconds >= wanted / 2)
        seconds = time(items, 1).seconds - fixed;  // the first may have grown buffers
      const auto fitting = static_cast<std::size_t>(items * wanted / std::max(seconds, wanted / kGrowth));
      if (seconds >= wanted / 2) return std::clamp(fitting, items, most);
      items = fitting;
    }
    return most;
  }
};

std::string kernel_of(const Report& report) {
  const KernelUse& use = report.kernels.front();
  return fmt::format("{} {} {}", use.on_gpu ? "gpu" : "cpu", name_of(use.kernel->algorithm),
                     name_of(use.kernel->arith));
}

}  // namespace

std::optional<double> SurveyRow::limit() const {
  if (kernel_per_second && link_per_second) return std::min(kernel_per_second, link_per_second);
  return kernel_per_second ? kernel_per_second : link_per_second;
}

double SurveyRow::worst_share() const {
  const double best = std::max(limit().value_or(0), cpu_per_second.value_or(0));
  return best > 0 ? per_second / best : std::numeric_limits<double>::infinity();
}

double measure_link(Gpu& gpu) {
  constexpr std::size_t kBytes = 16 << 20;
  constexpr int kCopies = 16;
  const Gpu::Borrowed stream = gpu.borrow();
  const Byte* const pinned = stream->allocate_pinned(kBytes);
  Byte* const on_gpu = stream->allocate(kBytes);
  for (int copy = 0; copy < kCopies; ++copy) stream->upload(on_gpu, pinned, kBytes);
  const LaunchTimes times = stream->wait();
  return kCopies * kBytes / (times.uploaded - times.started);
}

std::vector<SurveyRow> run_survey(const SurveySubject& subject, const SurveySetting& setting) {
  constexpr int kRuns = 3;
  const bool has_gpu = setting.link_bytes_per_second.has_value();
  const SampleCall sample = subject.make();
  SampleBatch batch(sample);
  const Caller chosen{batch, setting.device, setting.threads};
  const Caller cpu{batch, "cpu", setting.threads};
  const std::size_t most =
      setting.items != 0 ? setting.items : kMostCallBytes / std::max(sample.item_bytes(), kLeastItemBytes);
  const std::size_t most_on_cpu =
      has_gpu ? std::max(cpu.items_for(kComparisonSeconds, most), kLeastItemsToCore * setting.threads) : 0;
  // The short calls that find the size would stay on the CPU with `auto`.
  const bool is_automatic = setting.device == "auto";
  const Caller sizing{batch, is_automatic ? "gpu" : chosen.device, setting.threads};
  const std::size_t most_chosen =
      std::max(sizing.items_for(kLongCallSeconds, most), has_gpu ? std::min(kLeastItemsToGpu, most) : 0);

  const auto measure = [&](std::size_t items, bool is_long) {
    if (is_automatic) chosen.time(items, is_long ? 1 : kCallsToLearn);
    const TimedCall call = chosen.time(items, kRuns);
    SurveyRow row{subject.label, items, items / call.seconds, kernel_of(call.report)};
    if (is_long && call.report.seconds.kernel > 0) row.kernel_per_second = items / call.report.seconds.kernel;
    if (is_long && has_gpu) {
      row.link_per_second =
          *setting.link_bytes_per_second * items / std::max(items * sample.item_bytes(), call.result_bytes);
    }
    if (const std::size_t on_cpu = std::min(items, most_on_cpu); has_gpu)
      row.cpu_per_second = on_cpu / cpu.time(on_cpu, kRuns).seconds;
    return row;
  };
  std::vector<SurveyRow> rows = {measure(setting.items != 0 ? setting.items : most_chosen, true)};
  if (setting.items == 0 && has_gpu && kShortCallItems < most_chosen)
    rows.push_back(measure(kShortCallItems, false));
  return rows;
}

}  // namespace gpucrypt
