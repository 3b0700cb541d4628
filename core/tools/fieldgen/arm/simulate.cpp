#include "core/tools/fieldgen/arm/simulate.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace gpucrypt::fieldgen::arm {
namespace {

struct Machine {
  std::array<Limb, kRegisters> registers{};
  std::vector<Limb> memory;
  bool carry = false;

  /// Appends `words` to memory and points a register at them.
  void map(Register pointer, LimbView words) {
    registers[pointer] = static_cast<Limb>(memory.size() * kLimbBytes);
    memory.insert(memory.end(), words.begin(), words.end());
  }

  Limb value_of(const Operand& operand) const {
    if (operand.source == kNoRegister) return operand.immediate;
    const Limb value = registers[operand.source];
    return operand.left_shift >= 0 ? value << operand.left_shift : value >> -operand.left_shift;
  }

  Limb add_setting_carry(DoubleLimb a, DoubleLimb b) {
    carry = (a + b) >> kLimbBits != 0;
    return static_cast<Limb>(a + b);
  }

  void set_pair(const Instruction& instruction, DoubleLimb value) {
    registers[instruction.d] = static_cast<Limb>(value);
    registers[instruction.d_high] = static_cast<Limb>(value >> kLimbBits);
  }

  void execute(const Instruction& instruction) {
    Limb& d = registers[instruction.d];
    const Limb n = instruction.n == kNoRegister ? 0 : registers[instruction.n];
    const Limb m = value_of(instruction.m);
    switch (instruction.opcode) {
      case Opcode::mov: d = m; break;
      case Opcode::add: d = n + m; break;
      case Opcode::adds: d = add_setting_carry(n, m); break;
      case Opcode::adc: d = n + m + (carry ? 1 : 0); break;
      case Opcode::sub: d = n - m; break;
      case Opcode::subs: d = add_setting_carry(n, DoubleLimb{~m} + 1); break;
      case Opcode::sbc: d = n - m - (carry ? 0 : 1); break;
      case Opcode::rsb: d = m - n; break;
      case Opcode::and_: d = n & m; break;
      case Opcode::bic: d = n & ~m; break;
      case Opcode::umull: set_pair(instruction, DoubleLimb{n} * m); break;
      case Opcode::umlal:
        set_pair(instruction,
                 DoubleLimb{n} * m + (DoubleLimb{registers[instruction.d_high]} << kLimbBits | d));
        break;
      case Opcode::ldr: d = memory.at((n + m) / kLimbBytes); break;
      case Opcode::str: memory.at((n + m) / kLimbBytes) = d; break;
      case Opcode::ldrb:
      case Opcode::strb: throw std::invalid_argument("the simulator takes arrays of limbs only");
    }
  }
};

}  // namespace

void simulate(const Function& function, std::span<Limb> out, std::initializer_list<LimbView> inputs) {
  Machine machine;
  Register argument = 0;
  machine.map(argument++, out);
  for (const LimbView input : inputs) machine.map(argument++, input);
  machine.map(kStackPointer, std::vector<Limb>(function.frame_bytes / kLimbBytes));
  for (const Instruction& instruction : function.body) machine.execute(instruction);
  std::copy_n(machine.memory.begin(), out.size(), out.begin());
}

}  // namespace gpucrypt::fieldgen::arm
