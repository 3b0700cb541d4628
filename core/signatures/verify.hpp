// The verify command's operation. Both functions throw a JobError for a key or curve that has no signatures.
#pragma once

#include "core/keys/key_ring.hpp"
#include "core/signatures/signature_fields.hpp"

namespace gpucrypt {

std::unique_ptr<Operation> make_verify(KeyRing keys, const SignatureOptions& options);

/// Each record brings its own `public_key`.
std::unique_ptr<Operation> make_verify(const Curve& curve, const SignatureOptions& options);

}  // namespace gpucrypt
