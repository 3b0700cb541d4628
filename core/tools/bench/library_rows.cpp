#include "core/tools/bench/library_rows.hpp"

#include <algorithm>

#include "core/families/catalog.hpp"
#include "core/tools/bench/trial.hpp"

namespace gpucrypt {
namespace {

bool is_judged_on(const Kernel& library, const Problem& problem) {
  return library.fits(problem) && judge_of(problem).arith != library.arith;
}

/// The project's own kernels of the same task.
std::vector<const Kernel*> kernels_beside(const Kernel& library) {
  std::vector<const Kernel*> found;
  for (const Kernel& kernel : registry()) {
    if (!kernel.is_library() && kernel.task == library.task) found.push_back(&kernel);
  }
  return found;
}

}  // namespace

const std::vector<Kernel>& judged_library_rows() {
  static const std::vector<Kernel> rows = [] {
    std::vector<Kernel> found;
    for (Kernel library : registry()) {
      if (!library.is_library() || library.is_reference()) continue;
      for (const Kernel* kernel : kernels_beside(library)) {
        if (!library.sample && is_judged_on(library, *kernel->sample())) library.sample = kernel->sample;
      }
      if (library.sample) found.push_back(std::move(library));
    }
    return found;
  }();
  return rows;
}

std::vector<std::unique_ptr<Problem>> samples_for_library(const Kernel& library) {
  std::vector<std::unique_ptr<Problem>> samples;
  samples.push_back(library.sample());
  for (const Kernel* kernel : kernels_beside(library)) {
    std::unique_ptr<Problem> sample = kernel->sample();
    const auto is_alike = [&](const std::unique_ptr<Problem>& known) {
      return known->name() == sample->name() && known->input_bytes() == sample->input_bytes();
    };
    if (std::ranges::none_of(samples, is_alike) && is_judged_on(library, *sample))
      samples.push_back(std::move(sample));
  }
  return samples;
}

}  // namespace gpucrypt
