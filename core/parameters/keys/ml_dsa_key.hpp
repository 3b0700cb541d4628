// The mathematics of one ML-DSA key, on the CPU.
#pragma once

#include "core/parameters/keys/post_quantum_key.hpp"
#include "kernels/ml_dsa/parameters.hpp"

namespace gpucrypt::ml_dsa {

constexpr const Parameters& set_of(PostQuantumId id) {
  return kSets[static_cast<int>(id) - static_cast<int>(PostQuantumId::ml_dsa_44)];
}

/// The whole key of a seed or of an expanded key. It has no public key if the parts of that disagree.
PostQuantumKey derive_key(PostQuantumId id, ByteView given);

}  // namespace gpucrypt::ml_dsa
