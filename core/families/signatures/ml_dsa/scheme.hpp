// ML-DSA signatures (FIPS 204), in the pure form. The host hashes files and very long messages as it reads.
#pragma once

#include "core/families/signatures/scheme.hpp"

namespace gpucrypt {

// With a null `key`, each record brings its own.

std::unique_ptr<Signer> make_ml_dsa_signer(PostQuantumId id, const PostQuantumKey* key,
                                           const SchemeOptions& options);
std::unique_ptr<Verifier> make_ml_dsa_verifier(PostQuantumId id, const PostQuantumKey* key,
                                               const SchemeOptions& options);

}  // namespace gpucrypt
