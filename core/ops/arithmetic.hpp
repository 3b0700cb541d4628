// modexp and bigint.
#pragma once

#include "core/problems/modexp.hpp"

namespace gpucrypt {

/// `shared` has the values for records without their own.
std::unique_ptr<Operation> make_modexp(SharedOperands shared);

}  // namespace gpucrypt
