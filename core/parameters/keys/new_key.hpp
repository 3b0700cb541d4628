// Makes keys from the system's randomness. Each function returns the contents of a key file.
#pragma once

#include "core/parameters/curves/curve.hpp"
#include "core/parameters/keys/post_quantum_key.hpp"

namespace gpucrypt {

/// PKCS#8 as PEM. `bits` is even, and e is 65537.
SecretBytes new_rsa_key(int bits);
/// The same. Needs a curve that has key files.
SecretBytes new_curve_key(const Curve& curve);
/// The same, with the seed alone.
SecretBytes new_post_quantum_key(const PostQuantumType& type);
/// python-paillier's JSON. `bits` is even.
SecretBytes new_paillier_key(int bits);
/// An integer in hex, uniform from 1 to the group's order less one.
SecretBytes new_ristretto255_scalar();

}  // namespace gpucrypt
