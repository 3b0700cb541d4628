#include "core/parameters/keys/lattice_keys.hpp"

#include "core/parameters/keys/kem_keys.hpp"
#include "core/parameters/keys/ml_dsa_key.hpp"

namespace gpucrypt {

PostQuantumKey key_from_seed(const PostQuantumType& type, ByteView seed) {
  return type.signs() ? ml_dsa::derive_key(type.id, seed) : kem_key_from_seed(type, seed);
}

std::vector<Byte> public_key_of_expanded(const PostQuantumType& type, ByteView expanded) {
  return type.signs() ? ml_dsa::derive_key(type.id, expanded).public_key
                      : kem_public_key_of_expanded(type, expanded);
}

bool is_sound_public_key(const PostQuantumType& type, ByteView public_key) {
  return type.signs() || is_sound_kem_public_key(type, public_key);
}

}  // namespace gpucrypt
