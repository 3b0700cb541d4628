#include "core/tools/survey/survey.hpp"

#include <fmt/format.h>

#include <limits>

namespace gpucrypt {
namespace {

constexpr std::size_t kShortCallItems = 1000;
constexpr double kLongCallSeconds = 0.1;
constexpr std::size_t kMostCallBytes = 512 << 20;

struct TimedCall {
  double seconds;
  Report report;
};

/// Calls on one device.
struct Caller {
  const SampleCall& sample;
  std::string_view device;
  int threads;

  /// The median of `runs`.
  TimedCall time(std::size_t items, int runs) const {
    const SampleBatch batch(sample, items);
    std::vector<TimedCall> calls;
    for (int run = 0; run < runs; ++run) {
      const double start = now();
      Call::Done done = batch.run(device, threads);
      calls.push_back({now() - start, std::move(done.report)});
    }
    std::ranges::sort(calls, {}, &TimedCall::seconds);
    return calls[calls.size() / 2];
  }

  /// The items of a long call, but at most `most`. Finding them also makes the tables that calls keep. The
  /// time of a call with one item is left out, since that may be long by itself.
  std::size_t long_call_items(std::size_t most) const {
    time(1, 1);
    const double fixed = time(1, 1).seconds;
    std::size_t items = 1;
    for (double seconds = 0; seconds < kLongCallSeconds && items < most;) {
      items = std::min(items * (seconds < kLongCallSeconds / 8 ? 8 : 2), most);
      seconds = time(items, 1).seconds - fixed;
    }
    return items;
  }
};

std::string kernel_of(const Report& report) {
  const KernelUse& use = report.kernels.front();
  return fmt::format("{} {} {}", use.on_gpu ? "gpu" : "cpu", name_of(use.kernel->algorithm),
                     name_of(use.kernel->arith));
}

}  // namespace

double SurveyRow::worst_share() const {
  const double best = std::max(kernel_per_second.value_or(0), cpu_per_second.value_or(0));
  return best > 0 ? per_second / best : std::numeric_limits<double>::infinity();
}

std::vector<SurveyRow> run_survey(const SurveySubject& subject, const SurveySetting& setting) {
  constexpr int kRuns = 3;
  const SampleCall sample = subject.make();
  const Caller chosen{sample, setting.device, setting.threads};
  const Caller cpu{sample, "cpu", setting.threads};
  const std::size_t most = setting.items != 0 ? setting.items : kMostCallBytes / sample.item_bytes();
  const std::size_t most_on_cpu = cpu.long_call_items(most);
  const std::size_t most_chosen = setting.has_gpu ? chosen.long_call_items(most) : most_on_cpu;

  const auto measure = [&](std::size_t items, bool is_long) {
    const TimedCall call = chosen.time(items, kRuns);
    SurveyRow row{subject.label, items, items / call.seconds, kernel_of(call.report)};
    if (is_long && call.report.seconds.kernel > 0) row.kernel_per_second = items / call.report.seconds.kernel;
    if (const std::size_t on_cpu = std::min(items, most_on_cpu); setting.has_gpu)
      row.cpu_per_second = on_cpu / cpu.time(on_cpu, kRuns).seconds;
    return row;
  };
  std::vector<SurveyRow> rows = {measure(setting.items != 0 ? setting.items : most_chosen, true)};
  if (setting.items == 0 && setting.has_gpu && kShortCallItems < most_chosen)
    rows.push_back(measure(kShortCallItems, false));
  return rows;
}

}  // namespace gpucrypt
