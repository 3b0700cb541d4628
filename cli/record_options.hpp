// The options that say how a batch command's records and results are written.
#pragma once

#include "core/command/batch_command.hpp"
#include "core/formats/file_job.hpp"

namespace gpucrypt::cli {

/// Those that mean nothing to `command` are hidden, but still taken. Without a command, none is.
std::vector<Option> record_options(const BatchCommand* command);

/// Whether the input is a file of records, or a job file with "items".
enum class Records { input, job_items };

// These throw a JobError.

/// Lacks the width of a binary record and the format of the output, which the operation has a say in.
FileJob read_record_options(const BatchCommand& command, const Arguments& arguments, Records records);
/// True if the results will be binary, provided that they have one width.
bool prefers_binary(const Arguments& arguments);
void settle_formats(const BatchCommand& command, const Arguments& arguments, const Operation& operation,
                    FileJob& job);

}  // namespace gpucrypt::cli
