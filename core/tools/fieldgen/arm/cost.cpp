// The model follows the ARM1176JZF-S Technical Reference Manual (ARM DDI 0301H), chapter 16: section 16.2 for
// arithmetic and loads, 16.7 and its table 16-10 for UMULL and UMLAL, and 16.12 for push and pop.
#include "core/tools/fieldgen/arm/cost.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/target/target.hpp"

namespace gpucrypt::fieldgen::arm {
namespace {

/// Latencies count from an instruction's first cycle.
constexpr int kLowWordLatency = 4;
constexpr int kHighWordLatency = 5;
constexpr int kLoadLatency = 3;

int multiply_cycles(Timing timing) { return timing == Timing::manual ? 3 : 2; }

/// The last value that was written to a register.
struct Written {
  int ready = -1;  ///< Arguments are there in time for any use.
  bool by_multiplier = false;
};

bool needed_early(const Instruction& instruction, Register r) {
  if (instruction.multiplies()) return r == instruction.n || r == instruction.m.source;
  if (instruction.loads() || instruction.stores()) return r == instruction.n;
  return r == instruction.m.source && instruction.m.left_shift != 0;
}

/// The first cycle in which `instruction` can start, as far as its operand `r` goes.
int first_cycle(const Instruction& instruction, Register r, const Written& value) {
  if (needed_early(instruction, r)) return value.ready + 1;
  if (!instruction.multiplies()) return value.ready;
  // The sum of an umlal: the multiplier passes its own results on a cycle sooner, and takes the low word
  // late.
  return value.ready - (value.by_multiplier ? 1 : 0) - (r == instruction.d ? 1 : 0);
}

int latency_of(const Instruction& instruction, Register r) {
  if (instruction.multiplies()) return r == instruction.d ? kLowWordLatency : kHighWordLatency;
  return instruction.loads() ? kLoadLatency : 1;
}

int model_cycles(const std::vector<Instruction>& body, Timing timing) {
  std::array<Written, kRegisters> values{};
  int clock = 0;
  for (const Instruction& instruction : body) {
    for (const Register r : instruction.reads())
      clock = std::max(clock, first_cycle(instruction, r, values[r]));
    for (const Register r : instruction.writes())
      values[r] = {clock + latency_of(instruction, r), instruction.multiplies()};
    clock += instruction.multiplies() ? multiply_cycles(timing) : 1;
  }
  return clock;
}

}  // namespace

std::string cycle_model(Timing timing) {
  return fmt::format(
      "one instruction at a time, in order; a multiplication takes {} cycles, as in the {}, and anything "
      "else 1; "
      "a load is ready after {}, and the words of a product after {} and {}, or 1 sooner as the sum of the "
      "next; "
      "factors, addresses and shifted operands are needed 1 cycle early, and the low word of that sum 1 "
      "late; "
      "push and pop move 2 registers a cycle; no cache misses",
      multiply_cycles(timing), name_of(timing), kLoadLatency, kLowWordLatency, kHighWordLatency);
}

Cost cost_of(const Function& function, Timing timing) {
  const int saved = static_cast<int>(function.saved.size());
  const int frame_and_return = (function.frame_bytes > 0 ? 2 : 0) + 1;
  Cost cost{.instructions = frame_and_return + (saved > 0 ? 2 : 0),
            .memory_accesses = 2 * saved,
            .model_cycles = frame_and_return + 2 * divide_up(saved, 2) + model_cycles(function.body, timing)};
  for (const Instruction& instruction : function.body) {
    ++cost.instructions;
    if (instruction.multiplies()) ++cost.multiplications;
    if (instruction.loads() || instruction.stores()) ++cost.memory_accesses;
  }
  return cost;
}

}  // namespace gpucrypt::fieldgen::arm
