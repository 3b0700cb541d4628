// Runs one row of the registry on test inputs, and holds it to the library's answers.
#pragma once

#include "core/engine/executor.hpp"

namespace gpucrypt {

/// "rsa-private RSA-2048 m-ary tensor", followed by " variable-time" where that is so.
std::string label_of(const Kernel& kernel);

/// The project's own kernels whose label has every word of `filter`, ignoring case. A word that starts
/// with "!" must be absent, and commas separate alternative filters. Throws a JobError if there are none.
std::vector<const Kernel*> own_kernels_matching(std::string_view filter);

/// Seeded test inputs with the library's answers.
struct Reference {
  Group items;
  double library_items_per_second;

  Reference(const Problem& problem, std::size_t count, std::uint64_t seed, bool edge_cases, int threads);
};

class Trial {
 public:
  struct Result {
    std::size_t wrong;  ///< Results that differ from the library's, or failed their own check.
    double kernel_seconds;
    double total_seconds;  ///< With the copies.
  };

  /// Runs on `gpu`, or on the calling thread if that is null. Zeros in `tuning` take the row's defaults.
  Trial(const Kernel& kernel, const Problem& problem, const Tuning& tuning, Gpu* gpu);

  /// Runs `count` items in one launch, repeating those of `reference` as needed, and compares them all.
  Result run(const Reference& reference, std::size_t count);

 private:
  std::vector<Kernel> rows_;
  Engine engine_;
  Gpu* gpu_;
  Group group_;
};

}  // namespace gpucrypt
