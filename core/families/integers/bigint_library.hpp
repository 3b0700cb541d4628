// The operations of bigint on the CPU, by GMP. Not constant-time.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/integers/bigint_problem.hpp"

namespace gpucrypt {

std::unique_ptr<Routine> make_bigint_routine(const BigintProblem& problem);

}  // namespace gpucrypt
