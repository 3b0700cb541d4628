// What a function costs: counts, which are exact, and cycles, which come from a model of ARM11.
#pragma once

#include <string_view>

#include "core/fieldgen/arm/instruction.hpp"

namespace gpucrypt::fieldgen::arm {

inline constexpr std::string_view kCycleModel =
    "one instruction at a time, in order; a multiplication takes 3 cycles and anything else 1; "
    "a load is ready after 3 and a product after 5; factors, addresses and shifted operands are needed "
    "1 cycle early; push and pop move 2 registers a cycle; no cache misses";

/// Entry and return are included.
struct Cost {
  int instructions = 0;
  int multiplications = 0;
  int memory_accesses = 0;  ///< Each register of a push or a pop counts.
  int model_cycles = 0;
};

Cost cost_of(const Function& function);

}  // namespace gpucrypt::fieldgen::arm
