// The options that split a job or go on with one.
#pragma once

#include "cli/command.hpp"
#include "core/frontends/formats/sources/input_options.hpp"

namespace gpucrypt::cli {

/// --resume and --shard.
std::vector<Option> long_job_options();

/// Throws a JobError.
std::optional<Shard> read_shard(const Arguments& arguments);

/// Everything but the input that decides a job's results. Partial files keep its digest, so a change here
/// stops older ones from resuming.
std::string job_identity(const Command& command, const Arguments& arguments, const Operation& operation,
                         bool is_binary);

}  // namespace gpucrypt::cli
