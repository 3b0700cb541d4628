// The options that a record might give as an instruction of its own, such as "hash". No job follows that, so
// the record must agree with the job.
#pragma once

#include "core/command/batch_command.hpp"
#include "core/frontends/formats/sources/input_options.hpp"

namespace gpucrypt::cli {

/// `options` are the command's own.
std::vector<std::string_view> setting_names(std::span<const Option> options, const BatchCommand& command);

std::vector<Setting> read_settings(std::span<const Option> options, const BatchCommand& command,
                                   const Arguments& arguments, const Operation& operation,
                                   const Naming& naming);

}  // namespace gpucrypt::cli
