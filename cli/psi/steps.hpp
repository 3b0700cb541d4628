// The three steps of gpucrypt psi, on files. Each throws a JobError or a GpuError.
#pragma once

#include "core/command/arguments.hpp"

namespace gpucrypt::cli {

void psi_offer(const Arguments& arguments);
void psi_answer(const Arguments& arguments);
void psi_match(const Arguments& arguments);

}  // namespace gpucrypt::cli
