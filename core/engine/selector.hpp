// Picks a row of the registry for each problem, as the kernel options ask.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/engine/kernel.hpp"
#include "core/engine/secrecy.hpp"

namespace gpucrypt {

enum class Processor { cpu, gpu, hopper };

struct KernelChoice {
  std::string algorithm = "auto";
  std::string arith = "auto";
  Tuning tuning;
  bool variable_time = false;
};

/// The library row of `rows` that fits `problem`.
const Kernel& library_kernel(std::span<const Kernel> rows, const Problem& problem);

class Selector {
 public:
  /// `rows` must outlive the selector.
  Selector(std::span<const Kernel> rows, KernelChoice choice, Secrecy secrecy);

  /// Throws a JobError that lists the combinations that exist, unless the choice fits one of `problems`.
  void require_match(std::span<const Problem* const> problems) const;

  /// The best row that the choice allows. If it allows none for this problem, the best that `auto` does.
  const Kernel& pick(const Problem& problem, Processor processor) const;

  const Kernel& library(const Problem& problem) const { return library_kernel(rows_, problem); }

  const KernelChoice& choice() const { return choice_; }
  Tuning tuning(const Kernel& kernel) const;

 private:
  /// The rows that fit, best first.
  std::vector<const Kernel*> candidates(const Problem& problem, Processor processor) const;
  const Kernel* find(const Problem& problem, Processor processor, const KernelChoice& choice) const;

  std::span<const Kernel> rows_;
  KernelChoice choice_;
  Secrecy secrecy_;
};

}  // namespace gpucrypt
