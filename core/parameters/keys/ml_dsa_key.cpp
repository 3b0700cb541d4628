#include "core/parameters/keys/ml_dsa_key.hpp"

#include "kernels/ml_dsa/on_cpu.hpp"

namespace gpucrypt::ml_dsa {

PostQuantumKey derive_key(PostQuantumId id, ByteView given) {
  const Parameters& set = set_of(id);
  const SecretBytes aligned(given.begin(), given.end());
  SecretBytes keys(set.both_keys_bytes());
  if (!on_cpu::derive_keys(set, aligned, keys.data()).reveal()) return {id};
  const auto middle = keys.begin() + set.expanded_key_bytes();
  return {
      id, {middle, keys.end()}, given.size() == kSeedBytes ? aligned : SecretBytes(), {keys.begin(), middle}};
}

}  // namespace gpucrypt::ml_dsa
