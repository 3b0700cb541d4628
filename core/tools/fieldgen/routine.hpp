// The intermediate form: straight-line statements `result = addend + term` over unsigned variables.
// The proof of bounds and all three back ends read this and nothing else.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gpucrypt::fieldgen {

/// An index into Routine::variables().
using VariableId = int;
inline constexpr VariableId kNoVariable = -1;

inline constexpr int kByteBits = 8;
inline constexpr int kColumnBits = 64;

/// A pointer parameter. The first is written and never read; the others are only read.
struct Array {
  std::string name;
  int bits;
  int length;
};

/// A local, or an element of an array.
struct Variable {
  static constexpr int kLocal = -1;

  std::string name;
  int bits;
  int array = kLocal;
  int index = 0;

  bool is_output() const { return array == 0; }
  bool is_input() const { return array > 0; }
};

struct Term {
  enum class Kind {
    constant,    ///< number
    product,     ///< x y, of two 32-bit variables into a column
    multiple,    ///< number x
    complement,  ///< number - x
    high_bits,   ///< x >> number
    low_bits,    ///< x mod 2^number; takes no addend
  };

  Kind kind;
  std::int64_t number = 0;
  VariableId x = kNoVariable;
  VariableId y = kNoVariable;
};

inline Term constant(std::int64_t number) { return {Term::Kind::constant, number}; }
inline Term product(VariableId x, VariableId y) { return {Term::Kind::product, 0, x, y}; }
inline Term multiple(std::int64_t factor, VariableId x) { return {Term::Kind::multiple, factor, x}; }
inline Term copy_of(VariableId x) { return multiple(1, x); }
inline Term complement(std::int64_t from, VariableId x) { return {Term::Kind::complement, from, x}; }
inline Term high_bits(VariableId x, int count) { return {Term::Kind::high_bits, count, x}; }
inline Term low_bits(VariableId x, int count) { return {Term::Kind::low_bits, count, x}; }

struct Statement {
  VariableId result;
  VariableId addend;  ///< May be absent.
  Term term;
  std::string heading;  ///< Set where a new step of the algorithm begins.
};

/// No input limb is read once the output limb of the same index is written, so the output may be an input.
class Routine {
 public:
  Routine(std::string name, std::vector<Array> arrays);

  const std::string& name() const { return name_; }
  const std::vector<Array>& arrays() const { return arrays_; }
  const std::vector<Variable>& variables() const { return variables_; }
  const std::vector<Statement>& statements() const { return statements_; }
  const Variable& operator[](VariableId id) const { return variables_[id]; }

  VariableId element(int array, int index) const { return first_elements_[array] + index; }
  VariableId output(int index) const { return element(0, index); }

  /// The local of this name, which is made at its first mention.
  VariableId local(const std::string& name, int bits);

  void begin_step(std::string heading) { heading_ = std::move(heading); }

  /// These append a statement and return its result.
  VariableId assign(VariableId result, const Term& term) { return assign(result, kNoVariable, term); }
  VariableId assign(VariableId result, VariableId addend, const Term& term);

  int count(Term::Kind kind) const;

  /// A statement as C, without the semicolon. Casts show only if `typed`.
  std::string text(const Statement& statement, bool typed = false) const;

 private:
  std::string text(const Term& term, int result_bits, bool typed) const;

  std::string name_;
  std::vector<Array> arrays_;
  std::vector<VariableId> first_elements_;
  std::vector<Variable> variables_;
  std::vector<Statement> statements_;
  std::string heading_;
};

}  // namespace gpucrypt::fieldgen
