// The ciphertexts of opposite values, which are inverses modulo n^2. Many of one key share an inversion.
// Ciphertexts are public, so the time may depend on them.
#pragma once

#include "core/families/paillier/key_numbers.hpp"
#include "core/families/paillier/sum_tree.hpp"

namespace gpucrypt {

/// Limbs, for each item that has a negative value and a ciphertext with an inverse. An item's way in `keys`
/// is its place in `numbers` and `trees`.
Column negations(Block& block, const Field& ciphertexts, const Field& values, const Routing& keys,
                 std::span<const KeyNumbers> numbers, const std::deque<SumTree>& trees);

}  // namespace gpucrypt
