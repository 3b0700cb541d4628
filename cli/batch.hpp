// What all batch commands share: the options for input, output and devices, and running the job.
#pragma once

#include "cli/command.hpp"
#include "core/text/encoding.hpp"

namespace gpucrypt::cli {

std::vector<Option> batch_options();

/// --encoding, or its default: for options whose values are bytes.
Encoding input_encoding(const Arguments& arguments);

/// Whether the input is a file of records, or a job file with "items".
enum class Records { input, job_items };

/// Returns the exit status.
int run_batch(const Command& command, const Arguments& arguments, Records records = Records::input);

}  // namespace gpucrypt::cli
