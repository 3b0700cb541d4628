// What the old side of a rewrap and its new side have in common.
#pragma once

#include "core/command/arguments.hpp"

namespace gpucrypt {

/// The keys of `option`, each of which is for RSA or for HPKE. Throws a JobError, also for an option with
/// `prefix` that none of them has a use for.
KeyRing read_side(const Arguments& arguments, std::string_view option, std::string_view prefix,
                  KeyPurpose purpose);

}  // namespace gpucrypt
