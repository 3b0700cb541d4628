#include "core/bench/selftest.hpp"

#include "core/support/parallel.hpp"

namespace gpucrypt {

std::vector<SelftestResult> run_selftest(std::span<const Kernel* const> kernels,
                                         const SelftestOptions& options) {
  // The GPU's count is prime, so that an input meets many lanes and the last tile is partly padding.
  const bool on_gpu = options.gpu != nullptr;
  const std::size_t distinct = options.items != 0 ? options.items : on_gpu ? 251 : 4;
  const std::size_t count = options.items == 0 && on_gpu ? 5 * distinct : distinct;

  std::vector<SelftestResult> results(kernels.size());
  std::mutex mutex;
  double finished = 0;
  parallel_for(kernels.size(), options.threads, [&](std::size_t i) {
    const std::unique_ptr<Problem> problem = kernels[i]->sample();
    const Reference reference(*problem, distinct, options.seed, true, on_gpu ? options.threads : 1);
    results[i] = {kernels[i], &judge_of(*problem), count,
                  Trial(*kernels[i], *problem, {}, options.gpu).run(reference, count).wrong};
    const std::scoped_lock lock(mutex);
    if (options.on_progress) options.on_progress(++finished / kernels.size());
  });
  return results;
}

}  // namespace gpucrypt
