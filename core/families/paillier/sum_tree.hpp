// Adds up many lists of ciphertexts at once, as trees. Each level cuts every list into runs, and a kernel
// adds each run.
#pragma once

#include <deque>

#include "core/engine/block.hpp"
#include "core/families/paillier/problems.hpp"
#include "kernels/codecs/paillier.hpp"

namespace gpucrypt {

class SumTree {
 public:
  /// The lists, one after another, by the places that `AddingRuns` takes.
  struct Terms {
    std::vector<Limb> places;
    std::vector<Limb> starts;

    void begin_sum() { starts.push_back(static_cast<Limb>(places.size())); }
  };

  struct Plan {
    struct Level {
      int doublings;  ///< A run has up to two to that power of terms.
      std::vector<AddingRuns::Run> runs;
      std::vector<Limb> places;
    };

    std::vector<Level> levels;
    std::size_t first_sum;
    std::size_t rows;  ///< For the given terms, then the sums, then what lies between.
  };

  explicit SumTree(const PaillierPublicKey& key);

  const Problem& typical_problem() const { return problems_.back(); }

  /// `given` rows have terms at the start.
  static Plan plan(Terms terms, std::size_t given);
  /// Returns the sums, which are part of `rows`. `earlier` is terms side by side on the host.
  Column add(Block& block, const Plan& plan, const Column& rows, ByteView earlier) const;

 private:
  static constexpr int kMostDoublings = 4;

  std::deque<PaillierAddProblem> problems_;  ///< For 2, 4, 8 and 16 terms.
};

}  // namespace gpucrypt
