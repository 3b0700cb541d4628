#include "core/fieldgen/arm/cost.hpp"

#include <algorithm>
#include <array>

#include "kernels/target/target.hpp"

namespace gpucrypt::fieldgen::arm {
namespace {

constexpr int kMultiplyCycles = 3;
constexpr int kProductLatency = 5;
constexpr int kLoadLatency = 3;

bool needed_early(const Instruction& instruction, Register r) {
  if (instruction.multiplies()) return r == instruction.n || r == instruction.m.source;
  if (instruction.loads() || instruction.stores()) return r == instruction.n;
  return r == instruction.m.source && instruction.m.left_shift != 0;
}

int latency_of(const Instruction& instruction) {
  if (instruction.multiplies()) return kProductLatency;
  return instruction.loads() ? kLoadLatency : 1;
}

int model_cycles(const std::vector<Instruction>& body) {
  std::array<int, kRegisters> ready{};
  int clock = 0;
  for (const Instruction& instruction : body) {
    for (const Register r : instruction.reads())
      clock = std::max(clock, ready[r] + (needed_early(instruction, r) ? 1 : 0));
    for (const Register r : instruction.writes()) ready[r] = clock + latency_of(instruction);
    clock += instruction.multiplies() ? kMultiplyCycles : 1;
  }
  return clock;
}

}  // namespace

Cost cost_of(const Function& function) {
  const int saved = static_cast<int>(function.saved.size());
  const int frame_and_return = (function.frame_bytes > 0 ? 2 : 0) + 1;
  Cost cost{.instructions = frame_and_return + (saved > 0 ? 2 : 0),
            .memory_accesses = 2 * saved,
            .model_cycles = frame_and_return + 2 * divide_up(saved, 2) + model_cycles(function.body)};
  for (const Instruction& instruction : function.body) {
    ++cost.instructions;
    if (instruction.multiplies()) ++cost.multiplications;
    if (instruction.loads() || instruction.stores()) ++cost.memory_accesses;
  }
  return cost;
}

}  // namespace gpucrypt::fieldgen::arm
