#include "core/tools/bench/throughput.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "core/families/catalog.hpp"
#include "core/plumbing/support/parallel.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "kernels/study/ceiling.hpp"

namespace gpucrypt {
namespace {

constexpr double kShortestLaunchSeconds = 0.03;
constexpr double kSlowLaunchSeconds = 0.1;
constexpr double kLibrarySeconds = 0.15;
constexpr double kSustainedSeconds = 2;

/// Items for a whole number of waves of thread blocks, whether a multiprocessor holds two of them or three.
std::size_t whole_waves(const Gpu& gpu) {
  return std::size_t{6} * gpu.info().multiprocessors * kGpuTileItems;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// Starts with whole waves, since a wave that is half empty takes as long as a full one, and doubles the
/// batch until a launch is long enough to time, or would take too much memory.
std::size_t filling_batch(const Gpu& gpu, const Trial& trial,
                          const std::function<double(std::size_t)>& seconds_for) {
  seconds_for(1);  // loads the code
  const std::size_t with_room = gpu.info().memory_bytes / 8 / trial.item_bytes();
  std::size_t batch = std::min(whole_waves(gpu) / trial.threads_per_item(), with_room);
  while (seconds_for(batch) <= kShortestLaunchSeconds && batch < 8 * whole_waves(gpu) &&
         2 * batch <= with_room)
    batch *= 2;
  return batch;
}

/// Over all threads of a stage that does nothing but its `rounds`.
template <class Stage>
double rounds_per_second(const Stage& stage, const Grid& grid, const Rig& rig) {
  const Program program{.steps = {make_step(stage, grid)},
                        .input_bytes = sizeof(typename Stage::Factors),
                        .output_bytes = sizeof(typename Stage::Sum)};
  const std::size_t items = rig.gpu != nullptr ? 4 * whole_waves(*rig.gpu) : kHostTileItems;
  std::vector<Byte> inputs(items * program.input_bytes);
  std::vector<Byte> outputs(items * program.output_bytes);
  std::vector<Status> statuses(items);
  TestValues(1).fill(inputs);
  const Segment segment{nullptr, inputs.data(), outputs.data(), statuses.data(), items};

  std::vector<double> seconds(7);
  for (double& launch : seconds) {
    if (rig.gpu != nullptr) {
      const LaunchTimes times = rig.gpu->run(program, segment);
      launch = times.computed - times.uploaded;
    } else {
      const double start = now();
      run_on_host(program, segment);
      launch = now() - start;
    }
  }
  return Rate::of(static_cast<double>(items) * stage.rounds, seconds).per_second;
}

}  // namespace

Rate Rate::of(double count, std::vector<double> seconds) {
  const double per_second = count / median(seconds);
  const auto [shortest, longest] = std::ranges::minmax(seconds);
  return {per_second, (count / shortest - count / longest) / per_second};
}

Reference benchmark_inputs(const Problem& problem, const Rig& rig) {
  // The GPU's count is prime, so that no two warps in a row see the same inputs.
  const std::size_t distinct = rig.gpu != nullptr ? 251 : kHostTileItems;
  return {problem, distinct, std::random_device()(), false, rig.threads};
}

Throughput measure_throughput(Trial& trial, const Reference& inputs, std::size_t batch, const Rig& rig) {
  std::size_t wrong = 0;
  const auto launch = [&](std::size_t count) {
    const Trial::Result result = trial.run(inputs, count);
    wrong += result.wrong;
    return result;
  };

  if (batch == 0 && trial.is_of_library()) {
    batch = kHostTileItems;
    while (launch(batch).kernel_seconds <= kShortestLaunchSeconds) batch *= 2;
  } else if (rig.gpu == nullptr) {
    if (batch == 0) batch = kHostTileItems;
  } else if (batch == 0) {
    batch = filling_batch(*rig.gpu, trial, [&](std::size_t count) { return launch(count).kernel_seconds; });
  } else {
    launch(batch);  // loads the code, and grows the buffers
  }

  std::vector<double> kernel;
  std::vector<double> with_copies;
  std::vector<double> total;
  do {
    const Trial::Result result = launch(batch);
    kernel.push_back(result.kernel_seconds);
    with_copies.push_back(result.kernel_seconds + result.copy_seconds);
    total.push_back(result.total_seconds);
  } while (kernel.size() < (kernel.front() > kSlowLaunchSeconds ? 3U : 5U));
  return {batch, Rate::of(batch, kernel), Rate::of(batch, with_copies), median(total), wrong};
}

const Kernel& rival_of(const Kernel& kernel, const Problem& problem) {
  if (kernel.is_library() || problem.task() == StudyProblem::kTask) return judge_of(problem);
  return Selector(registry(), {.algorithm = std::string(name_of(Algorithm::library))}, Secrecy::none)
      .pick(problem, Processor::cpu);
}

double measure_library(const Kernel& library, const Reference& inputs, int threads) {
  const Group& items = inputs.items;
  const std::size_t at_once = library.items_at_once;
  std::vector<double> rates(threads);
  parallel_for(threads, threads, [&](std::size_t thread) {
    const std::unique_ptr<Routine> routine = library.routine(*items.problem);
    Group own = items;
    std::size_t calls = 0;
    const auto run_more = [&](std::size_t count) {
      for (const std::size_t end = calls + count; calls < end; ++calls)
        routine->compute(own, (thread + calls) % (own.size() / at_once) * at_once, at_once);
    };
    run_more(1);  // sets up what the library keeps for a key
    const double start = now();
    while (now() - start < kLibrarySeconds) run_more(1 + calls / 16);
    rates[thread] = static_cast<double>((calls - 1) * at_once) / (now() - start);
  });
  return std::accumulate(rates.begin(), rates.end(), 0.0);
}

double measure_sustained(Trial& trial, const Reference& inputs, Throughput& throughput) {
  const auto batch = static_cast<double>(throughput.batch);
  const int repeats = 1 + static_cast<int>(kSustainedSeconds * throughput.kernel.per_second / batch);
  const Trial::Result result = trial.run_repeated(inputs, throughput.batch, repeats);
  throughput.wrong += result.wrong;
  return batch * repeats / result.kernel_seconds;
}

Multiplies measure_ceiling(const Rig& rig) {
  return {
      rounds_per_second(MultiplyAdds{.rounds = 512}, {}, rig) * MultiplyAdds::kChainsPerRound *
          MultiplyAdds::kChainLength,
      rounds_per_second(MatrixProducts{.rounds = 512}, {.shared_bytes = MatrixProducts::kSharedBytes}, rig) *
          MatrixProducts::kBytesPerRound};
}

std::optional<Multiplies> count_multiplies(const Kernel& kernel, const Tuning& tuning) {
  if (kernel.is_cpu_only() || kernel.arith == Arith::convolved || kernel.arith == Arith::dpf)
    return std::nullopt;
  const std::unique_ptr<Problem> problem = kernel.sample();
  Trial trial(kernel, *problem, tuning, nullptr);
  Group tile{.problem = problem.get()};
  TestValues values(1);
  for (int i = 0; i < kHostTileItems; ++i) problem->make_test_input(values, false, tile.add());

  wide_multiplies = 0;
  matrix::byte_products = 0;
  trial.compute(tile);
  if (wide_multiplies == 0 && matrix::byte_products == 0) return std::nullopt;
  return Multiplies{static_cast<double>(wide_multiplies) / kHostTileItems,
                    static_cast<double>(matrix::byte_products) / kHostTileItems};
}

}  // namespace gpucrypt
