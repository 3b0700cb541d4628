// BIP-340's signatures. Short messages go to a kernel, hashing and all; the host does long ones as it reads.
#pragma once

#include "core/families/signatures/scheme.hpp"

namespace gpucrypt {

// With a null `key`, each record brings its own.

std::unique_ptr<Signer> make_bip340_signer(const CurveKey* key, const SchemeOptions& options);
std::unique_ptr<Verifier> make_bip340_verifier(const CurveKey* key);

}  // namespace gpucrypt
