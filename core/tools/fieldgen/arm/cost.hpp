// What a function costs: counts, which are exact, and cycles, which come from a model of ARM11.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/tools/fieldgen/arm/instruction.hpp"

namespace gpucrypt::fieldgen::arm {

/// Who says how long a multiplication takes: ARM's manual has 3 cycles, and Yang's thesis 2.
enum class Timing { manual, thesis };

/// Indexed by Timing.
inline constexpr std::array<std::string_view, 2> kTimingNames = {"manual", "thesis"};

inline std::string_view name_of(Timing timing) { return kTimingNames[static_cast<int>(timing)]; }

/// The model in words.
std::string cycle_model(Timing timing);

/// Entry and return are included.
struct Cost {
  int instructions = 0;
  int multiplications = 0;
  int memory_accesses = 0;  ///< Each register of a push or a pop counts.
  int model_cycles = 0;
};

Cost cost_of(const Function& function, Timing timing);

}  // namespace gpucrypt::fieldgen::arm
