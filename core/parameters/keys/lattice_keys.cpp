#include "core/parameters/keys/lattice_keys.hpp"

#include "core/parameters/keys/ml_dsa_key.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {
namespace {

[[noreturn]] void refuse_type(const PostQuantumType& type) {
  throw JobError(std::string(type.name) + " keys are not supported");
}

}  // namespace

PostQuantumKey key_from_seed(const PostQuantumType& type, ByteView seed) {
  if (type.signs()) return ml_dsa::derive_key(type.id, seed);
  refuse_type(type);
}

std::vector<Byte> public_key_of_expanded(const PostQuantumType& type, ByteView expanded) {
  if (type.signs()) return ml_dsa::derive_key(type.id, expanded).public_key;
  refuse_type(type);
}

bool is_sound_public_key(const PostQuantumType& type, ByteView /*public_key*/) {
  if (!type.signs()) refuse_type(type);
  return true;
}

}  // namespace gpucrypt
