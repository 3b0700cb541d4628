// Reads what release 0.1 stored, where that no longer means the same: job files, and the sidecars of versions
// 1 and 2.
#pragma once

#include "cli/command.hpp"
#include "core/frontends/formats/sinks/sidecar.hpp"

namespace gpucrypt::cli {

/// Every command took the options of all, and passed over those that meant nothing to it.
bool is_idle_in_stored_job(const Command& command, std::string_view option);

/// `special` also went by the name `sos`.
std::string arith_of_stored_job(const std::string& arith, const Operation& operation);

EarlierJob as_first_release_saw(const Command& command, const Arguments& arguments,
                                const Operation& operation, bool is_binary);

}  // namespace gpucrypt::cli
