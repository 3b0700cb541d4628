// The maps as their specifications first state them, in affine coordinates with GMP. Variable-time.
#pragma once

#include "core/families/hash_to_curve/expander.hpp"
#include "core/parameters/curves/group_law.hpp"

namespace gpucrypt {

/// For any suite but those on ristretto255. Empty for the identity of a Weierstrass curve.
MaybePoint map_uniform_bytes(const Expander& expander, const Curve& curve, ByteView uniform);

}  // namespace gpucrypt
