// The sums of all ciphertexts, or of those in each group. The state of their jobs is `Totals`.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

/// `paillier sum`, whose groups have names.
BatchCommand paillier_sum_command();
/// The library's `paillier_sum` in its place, whose groups are numbered so that its results are an array.
BatchCommand paillier_sum_function();

}  // namespace gpucrypt
