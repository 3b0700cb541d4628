// modexp and bigint.
#pragma once

#include "core/integers/bigint_problem.hpp"
#include "core/integers/modexp_problem.hpp"

namespace gpucrypt {

/// `shared` has the values for records without their own.
std::unique_ptr<Operation> make_modexp(SharedOperands shared);

/// `modulus` is for records without their own, and is not zero.
std::unique_ptr<Operation> make_bigint(BigintOp op, const std::optional<Integer>& modulus);

}  // namespace gpucrypt
