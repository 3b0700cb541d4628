// Compares kernels with the library on edge cases.
#pragma once

#include "core/bench/trial.hpp"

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
  std::size_t compared;
  std::size_t wrong;
};

std::vector<SelftestResult> run_selftest(std::span<const Kernel* const> kernels,
                                         const SelftestOptions& options);

}  // namespace gpucrypt
