#include "core/bench/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "core/support/error.hpp"
#include "core/support/names.hpp"
#include "core/support/parallel.hpp"
#include "core/support/test_values.hpp"

namespace gpucrypt {
namespace {

bool has_all_words(const std::string& loose_label, const std::string& filter) {
  std::istringstream words(filter);
  for (std::string word; words >> word;) {
    const bool wanted = word.front() != '!';
    if ((loose_label.find(loose_name(word.substr(wanted ? 0 : 1))) != std::string::npos) != wanted)
      return false;
  }
  return true;
}

bool matches(const Kernel& kernel, std::string_view filter) {
  std::istringstream alternatives{std::string(filter)};
  for (std::string alternative; std::getline(alternatives, alternative, ',');) {
    if (has_all_words(loose_name(label_of(kernel)), alternative)) return true;
  }
  return filter.empty();
}

bool same_result(const Group& a, std::size_t i, const Group& b, std::size_t j) {
  const std::size_t size = a.problem->output_bytes();
  return a.statuses[i] == b.statuses[j] &&
         (a.statuses[i] != Status::ok || std::memcmp(&a.outputs[i * size], &b.outputs[j * size], size) == 0);
}

}  // namespace

std::string label_of(const Kernel& kernel) {
  return fmt::format("{} {} {} {}{}", kernel.task, kernel.sizes, kernel.algorithm, kernel.arith,
                     kernel.constant_time ? "" : " variable-time");
}

std::vector<const Kernel*> own_kernels_matching(std::string_view filter) {
  std::vector<const Kernel*> found;
  for (const Kernel& kernel : registry()) {
    if (!kernel.is_library() && matches(kernel, filter)) found.push_back(&kernel);
  }
  if (found.empty())
    throw JobError(fmt::format("no kernel matches '{}'; 'gpucrypt kernels' lists them", filter));
  return found;
}

Reference::Reference(const Problem& problem, std::size_t count, std::uint64_t seed, bool edge_cases,
                     int threads)
    : items{.problem = &problem} {
  for (std::size_t i = 0; i < count; ++i) items.add();
  items.outputs.resize(count * problem.output_bytes());
  std::ranges::fill(items.outputs, 0);

  // A fixed number of slices, so that a seed gives the same inputs on any machine.
  constexpr std::size_t kSlices = 64;
  parallel_for(kSlices, threads, [&](std::size_t slice) {
    TestValues values(seed * kSlices + slice);
    for (std::size_t i = slice; i < count; i += kSlices) {
      problem.make_test_input(
          values, edge_cases,
          ByteSpan(items.inputs).subspan(i * problem.input_bytes(), problem.input_bytes()));
    }
  });

  const Kernel& library = library_kernel(registry(), problem);
  const std::size_t shares = std::min<std::size_t>(threads, count);
  std::vector<double> rates(shares);
  parallel_for(shares, threads, [&](std::size_t share) {
    const std::unique_ptr<Routine> routine = library.routine(problem);
    const std::size_t first = count * share / shares;
    const std::size_t end = count * (share + 1) / shares;
    const double start = now();
    for (std::size_t i = first; i < end; ++i)
      items.statuses[i] = routine->run(items.input(i), items.output(i));
    rates[share] = static_cast<double>(end - first) / (now() - start);
  });
  library_items_per_second = std::accumulate(rates.begin(), rates.end(), 0.0);
}

Trial::Trial(const Kernel& kernel, const Problem& problem, const Tuning& tuning, Gpu* gpu)
    : rows_{kernel, library_kernel(registry(), problem)},
      engine_(Selector(rows_, {std::string(kernel.algorithm), std::string(kernel.arith), tuning, true},
                       Secrecy::none)),
      gpu_(gpu),
      group_{.problem = &problem} {
  engine_.selector.require_match(std::array{&problem});
}

Trial::Result Trial::run(const Reference& reference, std::size_t count) {
  const Group& known = reference.items;
  group_.inputs.clear();
  group_.statuses.assign(count, Status::unwritten);
  for (std::size_t i = 0; i < count; ++i) append(group_.inputs, known.input(i % known.size()));

  const double kernel_before = engine_.meters.kernel.seconds();
  const double start = now();
  Executor(engine_).run({&group_, 1}, gpu_);
  Result result{.wrong = engine_.meters.recomputed.exchange(0),
                .kernel_seconds = engine_.meters.kernel.seconds() - kernel_before,
                .total_seconds = now() - start};
  for (std::size_t i = 0; i < count; ++i)
    result.wrong += same_result(group_, i, known, i % known.size()) ? 0 : 1;
  return result;
}

}  // namespace gpucrypt
