// Ed25519 signatures. Messages go to a kernel, hashing and all; the host does very long ones as it reads.
#pragma once

#include "core/families/signatures/scheme.hpp"

namespace gpucrypt {

// With a null `key`, each record brings its own.

std::unique_ptr<Signer> make_ed25519_signer(const CurveKey* key, const SchemeOptions& options);
std::unique_ptr<Verifier> make_ed25519_verifier(const CurveKey* key);

}  // namespace gpucrypt
