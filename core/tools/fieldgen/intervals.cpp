#include "core/tools/fieldgen/intervals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gpucrypt::fieldgen {
namespace {

struct Interval {
  Integer least;
  Integer most;
};

Interval interval_of(const Term& term, const std::vector<Interval>& values) {
  const Integer number(static_cast<long>(term.number));
  if (term.kind == Term::Kind::constant) return {number, number};

  const auto& [least, most] = values[term.x];
  switch (term.kind) {
    case Term::Kind::product: return {least * values[term.y].least, most * values[term.y].most};
    case Term::Kind::multiple: return {number * least, number * most};
    case Term::Kind::complement: return {number - most, number - least};
    case Term::Kind::high_bits: return {least >> term.number, most >> term.number};
    default: return {0, std::min<Integer>(most, power_of_two(static_cast<int>(term.number)) - 1)};
  }
}

void require_fit(const Routine& routine, const Variable& variable, const Interval& value,
                 const Statement* statement) {
  if (value.least >= 0 && bit_length(value.most) <= variable.bits) return;
  const std::string place =
      fmt::format("in {}, '{}'", routine.name(), statement ? routine.text(*statement) : variable.name);
  if (value.least < 0) throw BoundFails(BoundFails::Bound::underflow, place + " can go below zero");

  const bool column = variable.bits == kColumnBits;
  throw BoundFails(column ? BoundFails::Bound::column : BoundFails::Bound::operand,
                   fmt::format("{} can reach {} and overflow a {}-bit {}", place, as_power_of_two(value.most),
                               variable.bits, column ? "column" : "operand"));
}

}  // namespace

Reach find_reach(const Routine& routine, const std::vector<Maxima>& inputs) {
  std::vector<Interval> values;
  for (const Variable& variable : routine.variables()) {
    values.push_back({0, variable.is_input() ? inputs[variable.array - 1][variable.index] : 0});
    require_fit(routine, variable, values.back(), nullptr);
  }

  Reach reach{Maxima(routine.arrays().front().length), 0};
  for (const Statement& statement : routine.statements()) {
    Interval value = interval_of(statement.term, values);
    if (statement.addend != kNoVariable) {
      value.least += values[statement.addend].least;
      value.most += values[statement.addend].most;
    }
    const Variable& result = routine[statement.result];
    require_fit(routine, result, value, &statement);
    if (result.is_output()) reach.output[result.index] = value.most;
    if (value.most > reach.largest_column) reach.largest_column = value.most;
    values[statement.result] = std::move(value);
  }
  return reach;
}

std::string as_power_of_two(const Integer& value) {
  return fmt::format("2^{:.2f}", std::ceil(100 * std::log2(value.get_d())) / 100);
}

}  // namespace gpucrypt::fieldgen
