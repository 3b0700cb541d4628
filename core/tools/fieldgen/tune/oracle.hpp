// Operands for a candidate multiplier, and GMP's judgement of what it made of them.
#pragma once

#include "core/plumbing/support/bytes.hpp"
#include "core/tools/fieldgen/field.hpp"

namespace gpucrypt::fieldgen {

/// Rows of four elements: a, b, and room for a b and a^2. The first row has the largest limbs that the
/// field's headroom allows; the others mix those with zeros and random limbs.
class Worksheet {
 public:
  enum Element { kA, kB, kProduct, kSquare, kElementsInRow };
  static constexpr int kRows = 256;

  explicit Worksheet(const Field& field);

  std::span<Limb> words() { return words_; }
  std::span<Limb> element(int row, Element which);

  /// Throws a JobError unless every result is reduced and congruent to GMP's.
  void check();

 private:
  std::vector<Integer> limbs_of(int row, Element which);

  const Field& field_;
  std::vector<Limb> words_;
};

}  // namespace gpucrypt::fieldgen
