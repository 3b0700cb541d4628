// Picks a row of the registry for each problem, as the kernel options ask.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/engine/kernel.hpp"
#include "core/engine/secrecy.hpp"

namespace gpucrypt {

enum class Processor { cpu, gpu, hopper };

/// A few items are done sooner one by one than by a library that takes eight at once. Masses of one problem
/// in one block show a long job with few keys.
enum class Load { few, many, masses };

inline Load load_of(std::size_t items) {
  return items <= 2 ? Load::few : items < 32768 ? Load::many : Load::masses;
}

/// As the user has typed it.
struct KernelChoice {
  std::string algorithm = "auto";
  std::string arith = "auto";
  Tuning tuning;
  bool variable_time = false;

  bool names_a_kernel() const { return algorithm != "auto" || arith != "auto"; }
};

/// The library row that judges `problem`: the first of OpenSSL or GMP that fits, if there is one.
const Kernel& library_kernel(std::span<const Kernel> rows, const Problem& problem);

class Selector {
 public:
  /// `rows` must outlive the selector.
  Selector(std::span<const Kernel> rows, KernelChoice choice, Secrecy secrecy);

  /// Throws a JobError that lists the combinations that exist, unless the choice fits one of `problems`.
  void require_match(std::span<const Problem* const> problems) const;

  /// The best row that the choice allows. If it allows none for this problem, the best that `auto` does.
  const Kernel& pick(const Problem& problem, Processor processor, Load load = Load::many) const;

  /// The row that computes on the CPU what `failed` got wrong or declined: another that is no less
  /// constant-time unless the job allows that, or if there is none, the same once more.
  const Kernel& second_opinion(const Problem& problem, const Kernel& failed) const;

  const Kernel& library(const Problem& problem) const { return library_kernel(rows_, problem); }

  const KernelChoice& choice() const { return choice_; }
  Tuning tuning(const Kernel& kernel) const;

 private:
  bool allows_any_timing(const KernelChoice& choice) const {
    return choice.variable_time || secrecy_ == Secrecy::none;
  }

  /// The rows that fit, best first.
  std::vector<const Kernel*> candidates(const Problem& problem, Processor processor, Load load) const;
  const Kernel* find(const Problem& problem, Processor processor, Load load,
                     const KernelChoice& choice) const;

  std::span<const Kernel> rows_;
  KernelChoice choice_;
  Secrecy secrecy_;
};

}  // namespace gpucrypt
