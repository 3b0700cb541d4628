// Batch commands on the command line: their help, their options for files and devices, and running the job.
#pragma once

#include "cli/command.hpp"
#include "cli/record_options.hpp"

namespace gpucrypt::cli {

/// The options that all have. With `command`, those that mean something to it.
std::vector<Option> batch_options(const BatchCommand* command = nullptr);

Command command_for(const BatchCommand& batch);

/// Throws a JobError if anything has that name, even a link to nowhere.
void refuse_existing_key_file(const std::string& path);

/// Returns the exit status.
int run_batch(const Command& command, Arguments arguments, Records records = Records::input);

}  // namespace gpucrypt::cli
