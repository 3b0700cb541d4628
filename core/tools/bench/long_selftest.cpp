// The long self-test. Every kernel is compared with the library, which limits the count; then combs are
// compared with window kernels, on scalars that cost next to nothing to make.
#include <algorithm>
#include <unordered_set>

#include "core/families/catalog.hpp"
#include "core/families/points/problems.hpp"
#include "core/plumbing/support/parallel.hpp"
#include "core/tools/bench/selftest.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kOperationsPerLibraryResult = 100;

// The time for a first turn of all comparisons of a kind, for each operation that the test is to check.
constexpr double kLibraryTurnSeconds = 35e-9;
constexpr double kKernelTurnSeconds = 12e-9;

/// No comparison does more than this share of a target in its first turn.
constexpr std::size_t kFirstTurnShare = 20;

constexpr std::size_t kLaunchItems = 32768;

/// Compares a kernel with a judge, a round of new inputs at a time.
class Comparison {
 public:
  virtual ~Comparison() = default;

  SelftestResult result;
  double per_second = 0;  ///< In the last round.

  /// Returns the inputs that it compared. Rounds grow for as long as they take less than `seconds`.
  std::size_t run_round(double seconds) {
    const std::size_t before = result.compared;
    const double taken = compare(round_.now);
    per_second = static_cast<double>(result.compared - before) / taken;
    if (taken < seconds) round_.now = std::min(4 * round_.now, round_.most);
    return result.compared - before;
  }

 protected:
  /// Inputs for each thread.
  struct RoundSize {
    std::size_t now;
    std::size_t most;
  };

  Comparison(const Kernel& kernel, const Kernel* judge, RoundSize round)
      : result{.kernel = &kernel, .judge = judge}, round_(round) {}

 private:
  /// Returns the time taken by the part of the work that limits the count.
  virtual double compare(std::size_t count) = 0;

  RoundSize round_;
};

/// Takes one thread. Every other round has edge cases, which recur, so it remembers what it has counted.
class WithLibrary final : public Comparison {
 public:
  WithLibrary(const Kernel& kernel, const SelftestOptions& options, std::uint64_t index)
      : Comparison(kernel, nullptr, {8, kLaunchItems}),
        gpu_(kernel.is_cpu_only() ? nullptr : options.gpu),
        next_seed_(options.seed << 26 ^ index << 16) {}

 private:
  double compare(std::size_t count) override {
    if (!trial_) {
      problem_ = result.kernel->sample();
      result.judge = &judge_of(*problem_);
      trial_.emplace(*result.kernel, *problem_, Tuning{}, gpu_);
    }
    const double start = now();
    const Reference reference(*problem_, count, next_seed_, next_seed_ % 2 == 0, 1);
    ++next_seed_;
    for (std::size_t i = 0; i < count; ++i)
      seen_.insert(std::hash<std::string_view>()(as_text(reference.items.input(i))));
    const double on_host = now() - start;

    const Trial::Result run = trial_->run(reference, count);
    result.compared = seen_.size();
    result.wrong += run.wrong;
    // On a GPU, a launch this small is mostly a wait for the kernels of other threads.
    return gpu_ != nullptr ? on_host : on_host + run.total_seconds;
  }

  Gpu* gpu_;
  std::uint64_t next_seed_;
  std::unique_ptr<Problem> problem_;
  std::optional<Trial> trial_;
  std::unordered_set<std::size_t> seen_;
};

/// One-to-one, and as good as random on a counter (Steele, Lea and Flood, 2014).
std::uint64_t scrambled(std::uint64_t count) {
  std::uint64_t bits = count * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

/// Takes all threads. Each 64 bits of a scalar are a scrambled counter, so no scalar comes twice.
class WithSecondKernel final : public Comparison {
 public:
  WithSecondKernel(const Kernel& comb, const Kernel& judge, const SelftestOptions& options)
      : Comparison(comb, &judge,
                   options.gpu != nullptr ? RoundSize{kLaunchItems, 16 * kLaunchItems}
                                          : RoundSize{kHostTileItems, kLaunchItems}),
        threads_(options.threads),
        problem_(comb.sample()),
        first_(comb, *problem_, {}, options.gpu),
        second_(judge, *problem_, {}, options.gpu),
        next_word_(options.seed << 32) {}

 private:
  double compare(std::size_t count) override {
    const double start = now();
    const std::size_t launch = std::min(count, kLaunchItems);
    std::atomic<std::size_t> wrong = 0;
    parallel_for(threads_, threads_, [&](std::size_t /*thread*/) {
      Group first{.problem = problem_.get()};
      Group second = first;
      for (std::size_t done = 0; done < count; done += launch) {
        fill_with_scalars(first, launch);
        wrong += first_.compute(first);
        second.inputs.swap(first.inputs);
        second.statuses.assign(launch, Status::unwritten);
        wrong += second_.compute(second);
        wrong += count_differences(first, second);
      }
    });
    result.compared += count * threads_;
    result.wrong += wrong;
    return now() - start;
  }

  void fill_with_scalars(Group& group, std::size_t count) {
    const std::size_t stride = problem_->input_bytes();
    const std::size_t used = static_cast<const EcMulProblem&>(*problem_).scalar_bits() / 8;
    group.statuses.assign(count, Status::unwritten);
    group.inputs.resize(count * stride);
    std::uint64_t counter = next_word_.fetch_add(group.inputs.size() / sizeof counter);
    for (std::size_t offset = 0; offset < group.inputs.size(); offset += sizeof counter) {
      const std::uint64_t word = scrambled(counter++);
      std::memcpy(&group.inputs[offset], &word, sizeof word);
    }
    if (used == stride) return;
    for (std::size_t i = 0; i < count; ++i) std::memset(&group.inputs[i * stride + used], 0, stride - used);
  }

  int threads_;
  std::unique_ptr<Problem> problem_;
  Trial first_;
  Trial second_;
  std::atomic<std::uint64_t> next_word_;
};

/// For a comb of `ecmul`, the window kernel on the same curves: they share no table and no loop.
const Kernel* second_kernel_for(const Kernel& kernel) {
  if (kernel.task != EcMulProblem::kTask || kernel.algorithm != Algorithm::comb || kernel.is_cpu_only())
    return nullptr;
  const auto found = std::ranges::find_if(registry(), [&](const Kernel& row) {
    return row.task == kernel.task && row.sizes == kernel.sizes && row.algorithm == Algorithm::window;
  });
  return found != registry().end() ? &*found : nullptr;
}

/// Comparisons of one kind.
struct Phase {
  std::vector<std::unique_ptr<Comparison>> comparisons;
  std::size_t target;
  double first_turn_seconds;
  int at_once;

  /// Gives all an equal time, and then the fastest third further turns until the target is met.
  void run(const std::function<void(double done)>& on_progress) const {
    std::vector<Comparison*> running;
    for (const auto& comparison : comparisons) running.push_back(comparison.get());
    const std::size_t all = running.size();
    const double turn = first_turn_seconds * std::min<double>(at_once, all) / all;
    std::atomic<std::size_t> total = 0;
    std::atomic<std::size_t> turns = 0;

    for (bool first = true; all > 0 && (first || total < target); first = false) {
      parallel_for(running.size(), at_once, [&](std::size_t i) {
        const double end = now() + turn;
        while (first || total < target) {
          total += running[i]->run_round(turn / 16);
          if (now() >= end || (first && running[i]->result.compared >= target / kFirstTurnShare)) break;
        }
        on_progress(std::min({static_cast<double>(++turns) / all, static_cast<double>(total) / target, 1.0}));
      });
      std::ranges::sort(running, std::greater(), &Comparison::per_second);
      running.resize(divide_up<std::size_t>(all, 3));
    }
  }
};

}  // namespace

std::vector<SelftestResult> run_long_selftest(std::span<const Kernel* const> kernels, std::size_t operations,
                                              const SelftestOptions& options) {
  Phase phases[] = {
      {.target = divide_up(operations, kOperationsPerLibraryResult),
       .first_turn_seconds = kLibraryTurnSeconds * operations,
       .at_once = options.threads},
      {.target = operations, .first_turn_seconds = kKernelTurnSeconds * operations, .at_once = 1}};
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    phases[0].comparisons.push_back(std::make_unique<WithLibrary>(*kernels[i], options, i));
    if (const Kernel* second = second_kernel_for(*kernels[i]))
      phases[1].comparisons.push_back(std::make_unique<WithSecondKernel>(*kernels[i], *second, options));
  }

  std::vector<SelftestResult> results;
  std::mutex mutex;
  for (std::size_t i = 0; i < std::size(phases); ++i) {
    phases[i].run([&](double done) {
      const std::scoped_lock lock(mutex);
      if (options.on_progress) options.on_progress((i + done) / std::size(phases));
    });
    for (const auto& comparison : phases[i].comparisons) results.push_back(comparison->result);
  }
  return results;
}

}  // namespace gpucrypt
