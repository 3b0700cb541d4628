// Instruction selection: from statements to ARM instructions over as many registers as they like.
#pragma once

#include "core/tools/fieldgen/arm/instruction.hpp"
#include "core/tools/fieldgen/routine.hpp"

namespace gpucrypt::fieldgen::arm {

/// Only products use the multiplier; small multiples are sums of shifted operands.
///
/// Every register has one value for its whole life, but for the columns that umlal adds to. An input element
/// is loaded before each use, always into the same register, and the allocator drops the loads it can.
std::vector<Instruction> select_instructions(const Routine& routine);

}  // namespace gpucrypt::fieldgen::arm
