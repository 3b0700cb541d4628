// The carry chain c0 -> c1 -> ... -> c(n-1) -> c0 -> c1 that ends every reducing routine.
#pragma once

#include "core/tools/fieldgen/layout.hpp"
#include "core/tools/fieldgen/routine.hpp"

namespace gpucrypt::fieldgen {

/// Appends to a routine the statements that sum n columns and carry them into limbs.
class CarryChain {
 public:
  /// Columns of 64 bits that start empty.
  CarryChain(Routine& routine, const Layout& layout);

  /// Columns of 32 bits that start as the limbs of the routine's input `array`.
  CarryChain(Routine& routine, const Layout& layout, int array);

  void add(int column, const Term& term);

  /// Carries out of every column below `end`, which must all be whole. A column that has no term yet
  /// starts from its carry, which saves an addition.
  void carry_below(int end);

  /// Ends the chain and returns the limbs. Each is within its width, but for a small excess in limb 1.
  std::vector<VariableId> finish();

  /// The same, into the routine's output.
  void finish_into_output();

 private:
  VariableId limb(int index);

  Routine& routine_;
  Layout layout_;
  int bits_;
  std::vector<VariableId> columns_;
  int carried_ = 0;
};

}  // namespace gpucrypt::fieldgen
