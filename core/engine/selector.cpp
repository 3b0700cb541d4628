#include "core/engine/selector.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "core/plumbing/support/error.hpp"

namespace gpucrypt {
namespace {

bool fits(const Kernel& kernel, const Problem& problem) {
  return kernel.task == problem.task() && kernel.fits(problem);
}

bool takes_window(const Kernel& kernel, int window) {
  return window != 0 && kernel.min_window <= window && window <= kernel.max_window;
}

bool takes_lanes(const Kernel& kernel, int lanes) {
  return std::ranges::count(kernel.lane_choices, lanes) > 0;
}

/// Whoever names an algorithm alone gets the same code on every device.
bool matches(const Kernel& kernel, const KernelChoice& choice) {
  if (kernel.arith == Arith::words && choice.algorithm != "auto" && choice.arith == "auto") return false;
  return (choice.algorithm == "auto" || choice.algorithm == name_of(kernel.algorithm)) &&
         (choice.arith == "auto" || choice.arith == name_of(kernel.arith)) &&
         (choice.tuning.window == 0 || takes_window(kernel, choice.tuning.window)) &&
         (choice.tuning.lanes == 0 || takes_lanes(kernel, choice.tuning.lanes));
}

std::string flags_for(const Kernel& kernel, bool needs_flag) {
  std::string flags = fmt::format("--kernel {} --arith {}", name_of(kernel.algorithm), name_of(kernel.arith));
  if (kernel.max_window != 0)
    flags += fmt::format(" [--window {}..{}]", kernel.min_window, kernel.max_window);
  if (!kernel.lane_choices.empty())
    flags += fmt::format(" [--lanes {}]", fmt::join(kernel.lane_choices, "|"));
  if (needs_flag) flags += " --variable-time";
  return flags;
}

/// Best first.
enum class Rank {
  large_tables,  ///< Only for masses of items.
  on_gpu,
  second_on_gpu,
  fast_library,
  fast_kernel,
  reference,
  slower_than_reference,
  host_build,
  large_tables_on_host,
};

Rank rank_on_cpu(const Kernel& kernel, const Problem& problem, Load load) {
  if (kernel.is_reference()) return Rank::reference;
  if (kernel.has_large_tables) return Rank::large_tables_on_host;
  if (!kernel.is_library() && !kernel.beats_library) return Rank::host_build;
  const bool leaves_lanes_idle = load == Load::few && kernel.items_at_once > 1;
  const bool loses = kernel.loses_to_reference != nullptr && kernel.loses_to_reference(problem);
  if (leaves_lanes_idle || loses) return Rank::slower_than_reference;
  return kernel.is_library() ? Rank::fast_library : Rank::fast_kernel;
}

Rank rank_of(const Kernel& kernel, const Problem& problem, Processor processor, Load load) {
  if (processor == Processor::cpu || kernel.is_cpu_only()) return rank_on_cpu(kernel, problem, load);
  if (kernel.has_large_tables) return load == Load::masses ? Rank::large_tables : Rank::second_on_gpu;
  return kernel.wins_on_hopper_only && processor != Processor::hopper ? Rank::second_on_gpu : Rank::on_gpu;
}

}  // namespace

const Kernel& library_kernel(std::span<const Kernel> rows, const Problem& problem) {
  for (const auto eligible : {&Kernel::is_reference, &Kernel::is_library}) {
    for (const Kernel& kernel : rows) {
      if ((kernel.*eligible)() && fits(kernel, problem)) return kernel;
    }
  }
  for (const Kernel& kernel : rows) {
    if (kernel.routine && fits(kernel, problem)) return kernel;
  }
  throw std::logic_error("no library kernel fits " + problem.name());
}

Selector::Selector(std::span<const Kernel> rows, KernelChoice choice, Secrecy secrecy)
    : rows_(rows), choice_(std::move(choice)), secrecy_(secrecy) {}

std::vector<const Kernel*> Selector::candidates(const Problem& problem, Processor processor,
                                                Load load) const {
  std::vector<const Kernel*> found;
  for (const Kernel& kernel : rows_) {
    if (fits(kernel, problem)) found.push_back(&kernel);
  }
  std::ranges::stable_sort(found, {},
                           [&](const Kernel* kernel) { return rank_of(*kernel, problem, processor, load); });
  return found;
}

const Kernel* Selector::find(const Problem& problem, Processor processor, Load load,
                             const KernelChoice& choice) const {
  const bool any_timing = allows_any_timing(choice);
  const bool naming_suffices = secrecy_ == Secrecy::operands && choice.names_a_kernel();
  const Kernel* named_variable_time = nullptr;
  for (const Kernel* kernel : candidates(problem, processor, load)) {
    if (!matches(*kernel, choice)) continue;
    if (kernel->constant_time || any_timing) return kernel;
    if (naming_suffices && named_variable_time == nullptr) named_variable_time = kernel;
  }
  return named_variable_time;
}

const Kernel& Selector::pick(const Problem& problem, Processor processor, Load load) const {
  if (const Kernel* chosen = find(problem, processor, load, choice_)) return *chosen;
  const Kernel* best = find(problem, processor, load, {.variable_time = choice_.variable_time});
  if (best != nullptr) return *best;
  throw JobError(
      fmt::format("no constant-time kernel fits {}; --variable-time allows another", problem.name()));
}

const Kernel& Selector::second_opinion(const Problem& problem, const Kernel& failed) const {
  std::vector<const Kernel*> others = candidates(problem, Processor::cpu, Load::few);
  // Clang 14 cannot compile the subrange that the form in std::ranges returns.
  std::stable_partition(others.begin(), others.end(), std::mem_fn(&Kernel::is_reference));
  for (const Kernel* other : others) {
    if (other != &failed && (other->constant_time || !failed.constant_time || allows_any_timing(choice_)))
      return *other;
  }
  return failed;
}

void Selector::require_match(std::span<const Problem* const> problems) const {
  if (!choice_.names_a_kernel() && choice_.tuning.window == 0 && choice_.tuning.lanes == 0) return;
  std::vector<std::string> combinations;
  for (const Problem* problem : problems) {
    if (find(*problem, Processor::gpu, Load::many, choice_) != nullptr) return;
    for (const Kernel* kernel : candidates(*problem, Processor::gpu, Load::many)) {
      const std::string flags =
          flags_for(*kernel, !kernel->constant_time && secrecy_ == Secrecy::private_key);
      if (std::ranges::count(combinations, flags) == 0) combinations.push_back(flags);
    }
  }
  throw JobError(fmt::format("no kernel for {} fits these options; the combinations are:\n  {}",
                             problems.front()->name(), fmt::join(combinations, "\n  ")));
}

Tuning Selector::tuning(const Kernel& kernel) const {
  const Tuning& asked = choice_.tuning;
  return {.window = takes_window(kernel, asked.window) ? asked.window : kernel.defaults.window,
          .lanes = takes_lanes(kernel, asked.lanes) ? asked.lanes : kernel.defaults.lanes};
}

}  // namespace gpucrypt
