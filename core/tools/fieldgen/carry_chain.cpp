#include "core/tools/fieldgen/carry_chain.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gpucrypt::fieldgen {

CarryChain::CarryChain(Routine& routine, const Layout& layout)
    : routine_(routine), layout_(layout), bits_(kColumnBits), columns_(layout.limbs, kNoVariable) {}

CarryChain::CarryChain(Routine& routine, const Layout& layout, int array)
    : routine_(routine), layout_(layout), bits_(kLimbBits) {
  for (int i = 0; i < layout.limbs; ++i) columns_.push_back(routine.element(array, i));
}

void CarryChain::add(int column, const Term& term) {
  const VariableId sum = routine_.local(fmt::format("c{}", column), bits_);
  columns_[column] = routine_.assign(sum, columns_[column], term);
}

void CarryChain::carry_below(int end) {
  end = std::min(end, layout_.limbs - 1);
  if (carried_ < end)
    routine_.begin_step(fmt::format("Carry from column {} up to column {}.", carried_, end));
  for (; carried_ < end; ++carried_) {
    const int width = layout_.width(carried_);
    add(carried_ + 1, high_bits(columns_[carried_], width));
    routine_.assign(limb(carried_), low_bits(columns_[carried_], width));
  }
}

std::vector<VariableId> CarryChain::finish() {
  const int top = layout_.limbs - 1;
  carry_below(top);

  routine_.begin_step(fmt::format("Wrap around: 2^{} = {} (mod p).", layout_.prime.m, layout_.prime.k));
  const VariableId excess = routine_.local("excess", bits_);
  routine_.assign(excess, high_bits(columns_[top], layout_.width(top)));
  routine_.assign(limb(top), low_bits(columns_[top], layout_.width(top)));
  columns_[0] = limb(0);
  add(0, multiple(layout_.prime.k, excess));
  routine_.assign(limb(1), limb(1), high_bits(columns_[0], layout_.width(0)));
  routine_.assign(limb(0), low_bits(columns_[0], layout_.width(0)));

  std::vector<VariableId> limbs(layout_.limbs);
  for (int i = 0; i <= top; ++i) limbs[i] = limb(i);
  return limbs;
}

void CarryChain::finish_into_output() {
  const std::vector<VariableId> limbs = finish();
  routine_.begin_step("Store the result.");
  for (int i = 0; i < layout_.limbs; ++i) routine_.assign(routine_.output(i), copy_of(limbs[i]));
}

VariableId CarryChain::limb(int index) { return routine_.local(fmt::format("r{}", index), kLimbBits); }

}  // namespace gpucrypt::fieldgen
