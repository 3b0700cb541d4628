// ECDSA signatures: the host hashes and encodes, and the ECDSA problems do the rest.
#pragma once

#include "core/families/signatures/scheme.hpp"
#include "core/parameters/curves/curve.hpp"

namespace gpucrypt {

// With a null `key`, each record brings its own.

std::unique_ptr<Signer> make_ecdsa_signer(const Curve& curve, const CurveKey* key,
                                          const SchemeOptions& options);
std::unique_ptr<Verifier> make_ecdsa_verifier(const Curve& curve, const CurveKey* key,
                                              const SchemeOptions& options);

}  // namespace gpucrypt
