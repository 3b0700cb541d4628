#include "core/tools/fieldgen/arm/select.hpp"

#include <span>

#include "kernels/target/target.hpp"

namespace gpucrypt::fieldgen::arm {
namespace {

/// An ARM immediate holds eight adjacent bits.
constexpr int kImmediateBits = 8;

/// A half without a register is zero.
struct Value {
  Register low = kNoRegister;
  Register high = kNoRegister;
};

struct SignedBit {
  int position;
  bool negative;
};

/// The non-adjacent form, most significant first: the fewest powers of two that add or subtract to `number`.
std::vector<SignedBit> signed_bits(std::int64_t number) {
  std::vector<SignedBit> bits;
  for (int position = 0; number != 0; ++position, number /= 2) {
    if (number % 2 == 0) continue;
    const bool negative = number % 4 == 3;
    bits.insert(bits.begin(), {position, negative});
    number += negative ? 1 : -1;
  }
  return bits;
}

Operand shifted(Register source, int left_shift) {
  const bool vanishes = source == kNoRegister || left_shift <= -kLimbBits;
  return vanishes ? immediate(0) : Operand{source, left_shift};
}

class Selector {
 public:
  explicit Selector(const Routine& routine)
      : routine_(routine),
        values_(routine.variables().size()),
        next_register_(static_cast<Register>(routine.arrays().size())) {}

  std::vector<Instruction> run() && {
    for (const Statement& statement : routine_.statements()) {
      if (!statement.heading.empty()) heading_ = statement.heading;
      const std::size_t start = code_.size();
      values_[statement.result] = evaluate(statement);
      store_if_output(statement.result);
      if (code_.size() > start) code_.back().comment = routine_.text(statement);
    }
    return std::move(code_);
  }

 private:
  Value evaluate(const Statement& statement) {
    const Term& term = statement.term;
    const bool wide = routine_[statement.result].bits == kColumnBits;
    const int count = static_cast<int>(term.number);
    const Value addend = read(statement.addend);
    const Value x = read(term.x);
    switch (term.kind) {
      case Term::Kind::constant: return {add_constant(addend.low, term.number)};
      case Term::Kind::complement: return {emit(Opcode::sub, add_constant(addend.low, term.number), {x.low})};
      case Term::Kind::product: return add_product(addend, x.low, read(term.y).low);
      case Term::Kind::low_bits: return {keep_low_bits(x.low, count)};
      case Term::Kind::high_bits:
        return wide ? add_high_bits(addend, x, count) : Value{add_high_bits(addend.low, x, count)};
      default:
        if (statement.addend == kNoVariable && term.number == 1) return x;
        return wide ? add_multiple(addend, x, term.number)
                    : Value{add_multiple(addend.low, x.low, term.number)};
    }
  }

  Register add_constant(Register sum, std::int64_t number) {
    for (const SignedBit bit : signed_bits(number))
      sum = add(sum, immediate(1U << bit.position), bit.negative);
    return sum;
  }

  Value add_product(Value sum, Register x, Register y) {
    const bool first = sum.low == kNoRegister;
    sum = first ? Value{next_register_++, next_register_++} : Value{sum.low, or_zero(sum.high)};
    append({first ? Opcode::umull : Opcode::umlal, sum.low, x, {y}, sum.high});
    return sum;
  }

  Register keep_low_bits(Register x, int count) {
    const std::uint32_t mask = (1U << count) - 1;
    const int dropped = kLimbBits - count;
    if (count <= kImmediateBits) return emit(Opcode::and_, x, immediate(mask));
    if (dropped <= kImmediateBits) return emit(Opcode::bic, x, immediate(~mask));
    return move({move({x, dropped}), -dropped});
  }

  Register add_high_bits(Register sum, Value x, int count) {
    return add(add(sum, shifted(x.low, -count)), shifted(x.high, kLimbBits - count));
  }

  Value add_high_bits(Value sum, Value x, int count) {
    const Register low = add_high_bits(kNoRegister, x, count);
    const Operand high = shifted(x.high, -count);
    return sum.low == kNoRegister ? Value{low, add(kNoRegister, high)} : add_wide(sum, {low}, high, false);
  }

  Register add_multiple(Register sum, Register x, std::int64_t factor) {
    const std::vector<SignedBit> all = signed_bits(factor);
    std::span bits(all);
    if (sum == kNoRegister && factor % 2 == 1 && bits.size() > 1) {
      // The unshifted x can be the first operand, so one instruction takes the top and the bottom bit.
      sum = emit(bits.back().negative ? Opcode::rsb : Opcode::add, x, {x, bits.front().position});
      bits = bits.subspan(1, bits.size() - 2);
    }
    for (const SignedBit bit : bits) sum = add(sum, {x, bit.position}, bit.negative);
    return sum;
  }

  /// Partial sums may wrap around; the proof shows that the whole does not.
  Value add_multiple(Value sum, Value x, std::int64_t factor) {
    for (const auto [position, negative] : signed_bits(factor)) {
      const Operand crossing = shifted(x.low, position - kLimbBits);
      if (x.high == kNoRegister) {
        sum = add_wide(sum, {x.low, position}, crossing, negative);
      } else {
        sum = add_wide(sum, {x.low, position}, {x.high, position}, negative);
        sum.high = add(sum.high, crossing, negative);
      }
    }
    return sum;
  }

  Value add_wide(Value sum, const Operand& low, const Operand& high, bool negative) {
    sum = {or_zero(sum.low), or_zero(sum.high)};
    return {emit(negative ? Opcode::subs : Opcode::adds, sum.low, low),
            emit(negative ? Opcode::sbc : Opcode::adc, sum.high, high)};
  }

  /// `sum` may be absent, unless the operand is subtracted.
  Register add(Register sum, const Operand& operand, bool negative = false) {
    if (operand.source == kNoRegister && operand.immediate == 0) return sum;
    return sum == kNoRegister ? move(operand) : emit(negative ? Opcode::sub : Opcode::add, sum, operand);
  }

  Register or_zero(Register half) { return half == kNoRegister ? move(immediate(0)) : half; }
  Register move(const Operand& operand) { return emit(Opcode::mov, kNoRegister, operand); }

  Register emit(Opcode opcode, Register n, const Operand& m) {
    append({opcode, next_register_, n, m});
    return next_register_++;
  }

  Value read(VariableId id) {
    if (id == kNoVariable) return {};
    if (routine_[id].is_input()) {
      if (values_[id].low == kNoRegister) values_[id].low = next_register_++;
      access(id, Opcode::ldr, Opcode::ldrb);
    }
    return values_[id];
  }

  void store_if_output(VariableId id) {
    if (routine_[id].is_output()) access(id, Opcode::str, Opcode::strb);
  }

  void access(VariableId id, Opcode for_word, Opcode for_byte) {
    const Variable& element = routine_[id];
    append({.opcode = element.bits == kByteBits ? for_byte : for_word,
            .d = values_[id].low,
            .n = element.array,
            .m = immediate(element.index * element.bits / kByteBits),
            .comment = element.name});
  }

  /// A heading waits for an instruction that the allocator cannot drop.
  void append(Instruction instruction) {
    if (!instruction.loads()) instruction.heading.swap(heading_);
    code_.push_back(std::move(instruction));
  }

  const Routine& routine_;
  std::vector<Value> values_;
  std::vector<Instruction> code_;
  std::string heading_;
  Register next_register_;
};

}  // namespace

std::vector<Instruction> select_instructions(const Routine& routine) { return Selector(routine).run(); }

}  // namespace gpucrypt::fieldgen::arm
