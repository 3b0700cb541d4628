// The kernels of ecmul with one scalar for the job, and on ristretto255.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// The part of a row that says how `finish_scaled` multiplies: by the ladder on a Montgomery curve.
Kernel scaling_row(std::string_view task, std::string_view sizes, bool by_ladder);

/// Needs the library rows of ecmul and ecdh among `rows`.
void add_scaled_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
