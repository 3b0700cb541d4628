// The options of every command that takes keys.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "core/keys/key_ring.hpp"

namespace gpucrypt::cli {

/// --key and --passin.
std::vector<Option> key_options();

/// Throws a JobError, also if there is no --key.
KeyRing load_keys(const Arguments& arguments);

}  // namespace gpucrypt::cli
