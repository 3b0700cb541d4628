// Runs one row of the registry on test inputs, and holds it to its judge's answers.
#pragma once

#include "core/engine/executor.hpp"

namespace gpucrypt {

/// A problem that only a study poses. No library row fits it, so it brings its own answers.
class StudyProblem : public Problem {
 public:
  static constexpr std::string_view kTask = "study";

  virtual void solve(ByteView input, ByteSpan output) const = 0;

 protected:
  StudyProblem(std::string name, std::size_t input_bytes, std::size_t output_bytes)
      : Problem(kTask, std::move(name), input_bytes, output_bytes) {}
};

/// The library row whose answers count as right.
const Kernel& judge_of(const Problem& problem);

/// The items of `results` that differ from those of `known`, which repeat as needed.
std::size_t count_differences(const Group& results, const Group& known);

/// Seeded test inputs with the library's answers.
struct Reference {
  Group items;

  Reference(const Problem& problem, std::size_t count, std::uint64_t seed, bool edge_cases, int threads);
};

class Trial {
 public:
  struct Result {
    std::size_t wrong;  ///< Results that differ from the library's, or failed their own check.
    double kernel_seconds;
    double copy_seconds;   ///< To the GPU and back.
    double total_seconds;  ///< From handing the items over to having their results.
  };

  /// Makes the plan, for `gpu` or, if that is null or cannot run it, for the calling thread. Zeros in
  /// `tuning` take defaults.
  Trial(const Kernel& kernel, const Problem& problem, const Tuning& tuning, Gpu* gpu);

  bool is_of_library() const { return program_ == nullptr; }

  /// The fewest that any stage has. Not for a library row.
  int threads_per_item() const;
  /// What an item takes of the device's memory. Not for a library row.
  std::size_t item_bytes() const {
    return program_->input_bytes + program_->output_bytes + program_->scratch_bytes;
  }

  /// Runs `count` items in one launch, repeating those of `reference` as needed, and compares them all.
  Result run(const Reference& reference, std::size_t count);

  /// The same on the GPU, but the launch goes through its stages `repeats` times. Only outputs are compared,
  /// since a signer takes a status that is already set for a fault.
  Result run_repeated(const Reference& reference, std::size_t count, int repeats);

  /// Fills in the results of `group`. Returns how many failed their own check. Thread-safe.
  std::size_t compute(Group& group);

 private:
  void fill(const Group& known, std::size_t count);

  std::vector<Kernel> rows_;
  KernelSet kernels_;
  Meters meters_;
  Gpu* gpu_;
  Group group_;
  const Program* program_ = nullptr;
};

}  // namespace gpucrypt
