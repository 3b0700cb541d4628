// All that the product has. This is the one place that names every family.
#pragma once

#include "core/command/batch_command.hpp"
#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// In the order that --help lists them.
const std::vector<BatchCommand>& batch_commands();

/// Every kernel. Among rows that fit a problem, the earlier is the faster on a GPU. Each problem fits a
/// library row, which judges the others in tests and recomputes results that fail their check.
const std::vector<Kernel>& registry();

}  // namespace gpucrypt
