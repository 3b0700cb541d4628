// What lattice_keys.hpp asks of ML-KEM and X-Wing.
#pragma once

#include "core/parameters/keys/post_quantum_key.hpp"
#include "kernels/ml_kem/layout.hpp"

namespace gpucrypt {

/// For X-Wing, those of its ML-KEM half.
ml_kem::Parameters kem_parameters(const PostQuantumType& type);

PostQuantumKey kem_key_from_seed(const PostQuantumType& type, ByteView seed);
std::vector<Byte> kem_public_key_of_expanded(const PostQuantumType& type, ByteView expanded);
bool is_sound_kem_public_key(const PostQuantumType& type, ByteView public_key);

/// The two private keys that one of X-Wing stands for.
struct XWingHalves {
  explicit XWingHalves(ByteView seed);

  PostQuantumKey lattice;
  SecretBytes scalar;
};

}  // namespace gpucrypt
