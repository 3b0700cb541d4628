// bench --survey.
#pragma once

#include "cli/command.hpp"

namespace gpucrypt::cli {

/// Prints the rows, worst first, and returns the exit status.
int print_survey(const Arguments& arguments);

}  // namespace gpucrypt::cli
