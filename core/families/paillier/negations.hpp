// The ciphertexts of opposite values, which are inverses modulo n^2. Those of one key in a strip share an
// inversion. Ciphertexts are public, so the time may depend on them.
#pragma once

#include <map>

#include "core/batch/items.hpp"
#include "core/families/paillier/numbers.hpp"

namespace gpucrypt {

/// Not for several threads at once.
class Negations {
 public:
  /// `index` is the item's place in its strip.
  void add(const PaillierNumbers& key, std::size_t index, LimbView ciphertext);
  /// Negates all that were added since the last call.
  void compute_vartime();
  /// Throws an ItemError about `field` if the ciphertext has no inverse.
  LimbView of(std::size_t index, const Field& field) const;

 private:
  struct Pending {
    std::vector<std::size_t> indices;
    std::vector<Integer> ciphertexts;
  };

  std::map<const PaillierNumbers*, Pending> pending_;
  std::array<std::vector<Limb>, kStripItems> negated_;  ///< Empty where there is no inverse.
};

}  // namespace gpucrypt
