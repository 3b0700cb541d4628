#include "core/tools/bench/selftest.hpp"

#include "core/plumbing/support/parallel.hpp"
#include "core/tools/bench/library_rows.hpp"

namespace gpucrypt {
namespace {

SelftestResult test_kernel(const Kernel& kernel, const SelftestOptions& options) {
  // The GPU's count is prime, so that an input meets many lanes and the last tile is partly padding.
  const bool on_gpu = options.gpu != nullptr && !kernel.is_cpu_only();
  const std::size_t distinct = options.items != 0 ? options.items : on_gpu ? 251 : 4;
  const std::size_t count = options.items == 0 && on_gpu ? 5 * distinct : distinct;

  // The host would take seconds to fill large tables.
  const Tuning tuning{.window = !on_gpu && kernel.has_large_tables ? kernel.min_window : 0};
  const std::unique_ptr<Problem> problem = kernel.sample();
  const Reference reference(*problem, distinct, options.seed, true, on_gpu ? options.threads : 1);
  return {&kernel, &judge_of(*problem), count,
          Trial(kernel, *problem, tuning, options.gpu).run(reference, count).wrong};
}

SelftestResult test_library(const Kernel& library, const SelftestOptions& options) {
  constexpr std::size_t kItems = 11;  // All of eight lanes, and then some of them.
  const std::size_t count = options.items != 0 ? options.items : kItems;

  SelftestResult result{.kernel = &library};
  for (const std::unique_ptr<Problem>& problem : samples_for_library(library)) {
    const Reference reference(*problem, count, options.seed, true, 1);
    result.judge = &judge_of(*problem);
    result.compared += count;
    result.wrong += Trial(library, *problem, {}, nullptr).run(reference, count).wrong;
  }
  return result;
}

}  // namespace

std::vector<SelftestResult> run_selftest(std::span<const Kernel* const> kernels,
                                         const SelftestOptions& options) {
  std::vector<SelftestResult> results(kernels.size());
  std::mutex mutex;
  double finished = 0;
  parallel_for(kernels.size(), options.threads, [&](std::size_t i) {
    results[i] = (kernels[i]->is_library() ? test_library : test_kernel)(*kernels[i], options);
    const std::scoped_lock lock(mutex);
    if (options.on_progress) options.on_progress(++finished / kernels.size());
  });
  return results;
}

}  // namespace gpucrypt
