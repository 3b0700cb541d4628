#include "core/tools/fieldgen/routine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace gpucrypt::fieldgen {

Routine::Routine(std::string name, std::vector<Array> arrays)
    : name_(std::move(name)), arrays_(std::move(arrays)) {
  for (const Array& array : arrays_) {
    const int position = static_cast<int>(first_elements_.size());
    first_elements_.push_back(static_cast<VariableId>(variables_.size()));
    for (int i = 0; i < array.length; ++i) {
      variables_.push_back({fmt::format("{}[{}]", array.name, i), array.bits, position, i});
    }
  }
}

VariableId Routine::local(const std::string& name, int bits) {
  const auto found = std::ranges::find(variables_, name, &Variable::name);
  const auto id = static_cast<VariableId>(found - variables_.begin());
  if (found == variables_.end()) variables_.push_back({name, bits});
  return id;
}

VariableId Routine::assign(VariableId result, VariableId addend, const Term& term) {
  statements_.push_back({result, addend, term, std::exchange(heading_, {})});
  return result;
}

int Routine::count(Term::Kind kind) const {
  return static_cast<int>(
      std::ranges::count_if(statements_, [&](const Statement& each) { return each.term.kind == kind; }));
}

std::string Routine::text(const Term& term, int result_bits, bool typed) const {
  if (term.kind == Term::Kind::constant) return std::to_string(term.number);

  const Variable& x = variables_[term.x];
  const bool widens = typed && x.bits < result_bits;
  const std::string wide_x = widens ? fmt::format("(uint{}_t){}", result_bits, x.name) : x.name;
  const auto number = static_cast<std::uint64_t>(term.number);
  switch (term.kind) {
    case Term::Kind::product: return fmt::format("{} * {}", wide_x, variables_[term.y].name);
    case Term::Kind::complement: return fmt::format("{:#x} - {}", term.number, x.name);
    case Term::Kind::high_bits: return fmt::format("{} >> {}", x.name, number);
    case Term::Kind::low_bits: return fmt::format("{} & {:#x}", x.name, (std::uint64_t{1} << number) - 1);
    default: break;
  }
  if (number == 1) return x.name;
  const bool places_bits = std::has_single_bit(number) && result_bits == kColumnBits;
  return places_bits ? fmt::format("{} << {}", wide_x, std::countr_zero(number))
                     : fmt::format("{} * {}", number, wide_x);
}

std::string Routine::text(const Statement& statement, bool typed) const {
  const Variable& result = variables_[statement.result];
  const Term& term = statement.term;
  std::string value = text(term, result.bits, typed);
  const bool narrows = typed && term.x != kNoVariable && variables_[term.x].bits > result.bits;
  if (narrows) value = fmt::format("(uint{}_t)({})", result.bits, value);

  if (statement.addend == kNoVariable) return fmt::format("{} = {}", result.name, value);
  if (statement.addend == statement.result) return fmt::format("{} += {}", result.name, value);
  const bool binds_loosely = value.find_first_of("<>-") != std::string::npos;
  if (binds_loosely && !narrows) value = fmt::format("({})", value);
  return fmt::format("{} = {} + {}", result.name, variables_[statement.addend].name, value);
}

}  // namespace gpucrypt::fieldgen
