// ecdh: shared secrets, as in SEC1 and RFC 7748.
#pragma once

#include "core/curves/curve.hpp"
#include "core/engine/operation.hpp"
#include "core/keys/key_ring.hpp"

namespace gpucrypt {

// These throw a JobError for a key or curve that is not for key agreement.

std::unique_ptr<Operation> make_ecdh(KeyRing keys);

/// Each record has its own private key.
std::unique_ptr<Operation> make_ecdh(const Curve& curve);

}  // namespace gpucrypt
