// Compares kernels and libraries with their judges on edge cases and, at length, with each other.
#pragma once

#include "core/tools/bench/trial.hpp"

namespace gpucrypt {

struct SelftestOptions {
  Gpu* gpu = nullptr;
  int threads = 1;
  std::size_t items = 0;  ///< For each kernel; zero for a few on the host and many blocks on a GPU.
  std::uint64_t seed = 0;
  std::function<void(double done)> on_progress;
};

struct SelftestResult {
  const Kernel* kernel;
  const Kernel* judge;  ///< A library row, or a second kernel.
  std::size_t compared;
  std::size_t wrong;
};

std::vector<SelftestResult> run_selftest(std::span<const Kernel* const> kernels,
                                         const SelftestOptions& options);

/// Compares at least a hundredth of `operations` with the library, and at least `operations` with a second
/// kernel, if any of `kernels` has one. No input counts twice.
std::vector<SelftestResult> run_long_selftest(std::span<const Kernel* const> kernels, std::size_t operations,
                                              const SelftestOptions& options);

}  // namespace gpucrypt
