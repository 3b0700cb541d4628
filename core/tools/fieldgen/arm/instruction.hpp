// The few ARMv6 instructions that the back end uses.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gpucrypt::fieldgen::arm {

/// Any number before allocation, and 0 to 14 after it. Arguments arrive in the first ones either way.
using Register = int;
inline constexpr Register kNoRegister = -1;
inline constexpr Register kFirstCalleeSaved = 4;
inline constexpr Register kStackPointer = 13;
inline constexpr Register kLinkRegister = 14;
inline constexpr int kRegisters = 15;

enum class Opcode { mov, add, adds, adc, sub, subs, sbc, rsb, and_, bic, umull, umlal, ldr, ldrb, str, strb };

/// The last operand: a register, shifted for free, or else an immediate.
struct Operand {
  Register source = kNoRegister;
  int left_shift = 0;  ///< Negative for a logical shift to the right.
  std::uint32_t immediate = 0;
};

inline Operand immediate(std::uint32_t value) { return {.immediate = value}; }

/// `opcode d, n, m`; a multiplication is `d, d_high, n, m`; a load or a store is `d, [n, m]`.
struct Instruction {
  Opcode opcode;
  Register d;
  Register n = kNoRegister;
  Operand m;
  Register d_high = kNoRegister;
  std::string comment;
  std::string heading;

  bool multiplies() const { return opcode == Opcode::umull || opcode == Opcode::umlal; }
  bool loads() const { return opcode == Opcode::ldr || opcode == Opcode::ldrb; }
  bool stores() const { return opcode == Opcode::str || opcode == Opcode::strb; }

  std::vector<Register> reads() const {
    const bool reads_d = stores() || opcode == Opcode::umlal;
    return reads_d ? present({d, d_high, n, m.source}) : present({n, m.source});
  }

  std::vector<Register> writes() const { return stores() ? present({}) : present({d, d_high}); }

 private:
  static std::vector<Register> present(std::vector<Register> registers) {
    std::erase(registers, kNoRegister);
    return registers;
  }
};

/// A leaf function over real registers.
struct Function {
  std::vector<Instruction> body;
  std::vector<Register> saved;  ///< Pushed on entry and popped on return.
  int frame_bytes = 0;
};

}  // namespace gpucrypt::fieldgen::arm
