// The library rows that `selftest` and `bench` try: those that are linked for their speed and have a judge.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// Copies of those rows of the registry, each with a `sample`.
const std::vector<Kernel>& judged_library_rows();

/// The `sample` of such a row, and one of each other shape among the kernels' samples that it fits.
std::vector<std::unique_ptr<Problem>> samples_for_library(const Kernel& library);

}  // namespace gpucrypt
