// The sign command's operation.
#pragma once

#include "core/keys/key_ring.hpp"
#include "core/signatures/signature_fields.hpp"

namespace gpucrypt {

/// Throws a JobError for a key that cannot sign.
std::unique_ptr<Operation> make_sign(KeyRing keys, const SignatureOptions& options);

}  // namespace gpucrypt
