// paillier_sum, which only the library has: it is no command, since it gives a result for each group and not
// for each record.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

/// The state of its jobs is `Totals`.
BatchCommand paillier_sum_command();

}  // namespace gpucrypt
