// ML-DSA on one thread of a CPU, with the widest vectors that it has. All bytes are aligned to 16.
#pragma once

#include "kernels/ml_dsa/polynomial.hpp"
#include "kernels/target/mask.hpp"

namespace gpucrypt::ml_dsa::on_cpu {

/// Writes both keys of a seed or an expanded key. Returns whether the parts of that agree.
Mask derive_keys(const Parameters& set, ByteView given, Byte* keys);

/// Fills `key` as `KeyPlaces` says. `expanded_key` is null for a public key.
void prepare_key(const Parameters& set, const Byte* public_key, const Byte* expanded_key, Polynomial* key);

struct Request {
  const Byte* signing_seed;  ///< K
  const Byte* randomness;
  const Byte* mu;
  bool checked;  ///< The mask is drawn twice, and the signature is verified.
};

/// Returns whether there is a signature, and it has passed any check.
Mask sign(const Parameters& set, const Polynomial* key, const Request& request, Byte* signature);

}  // namespace gpucrypt::ml_dsa::on_cpu
