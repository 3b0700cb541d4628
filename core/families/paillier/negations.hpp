// The ciphertexts of opposite values, which are inverses modulo n^2. Neighbours of one key share an
// inversion. Ciphertexts are public, so the time may depend on them.
#pragma once

#include "core/families/paillier/key_numbers.hpp"

namespace gpucrypt {

/// Limbs, for each item that has a negative value and a ciphertext with an inverse. An item's way in `keys`
/// is its place in `numbers`.
Column negations(Block& block, const Field& ciphertexts, const Field& values, const Routing& keys,
                 std::span<const KeyNumbers> numbers);

}  // namespace gpucrypt
