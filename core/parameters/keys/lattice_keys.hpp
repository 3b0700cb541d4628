// The mathematics that checks one post-quantum key and derives its parts, by the kernels' host build.
//
// Every argument has its type's length, and every part of a result that is not empty.
#pragma once

#include "core/parameters/keys/post_quantum_key.hpp"

namespace gpucrypt {

/// The whole key of a seed.
PostQuantumKey key_from_seed(const PostQuantumType& type, ByteView seed);

/// The public key of an expanded one. Empty if that fails its standard's checks, or if its own parts
/// disagree.
std::vector<Byte> public_key_of_expanded(const PostQuantumType& type, ByteView expanded);

/// FIPS 203's check of the modulus. ML-DSA has none.
bool is_sound_public_key(const PostQuantumType& type, ByteView public_key);

}  // namespace gpucrypt
