// Linear-scan register allocation over r0 to r12 and lr.
#pragma once

#include "core/tools/fieldgen/arm/instruction.hpp"

namespace gpucrypt::fieldgen::arm {

/// Scans `code` once. When no register is free, the value whose next use is furthest away gives up its own,
/// and gets another at that use. It goes to the stack unless it is there already or can be loaded again.
/// The first `arguments` registers hold values on entry.
Function allocate_registers(const std::vector<Instruction>& code, int arguments);

}  // namespace gpucrypt::fieldgen::arm
