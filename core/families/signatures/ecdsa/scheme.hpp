// ECDSA signatures.
#pragma once

#include "core/families/signatures/ecdsa/problems.hpp"
#include "core/families/signatures/scheme.hpp"
#include "core/parameters/curves/curve.hpp"

namespace gpucrypt {

/// What ECDSA's codecs share on a curve, but for the hash and the columns.
EcdsaCodec ecdsa_codec(const Curve& curve, const SchemeOptions& options);

/// The same with those.
EcdsaCodec with_columns(EcdsaCodec codec, Variant hash, const SignatureColumns& columns);

// With a null `key`, each record brings its own.

std::unique_ptr<Signer> make_ecdsa_signer(const Curve& curve, const CurveKey* key,
                                          const SchemeOptions& options);
std::unique_ptr<Verifier> make_ecdsa_verifier(const Curve& curve, const CurveKey* key,
                                              const SchemeOptions& options);

}  // namespace gpucrypt
