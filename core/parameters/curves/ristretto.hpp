// ristretto255 (RFC 9496) on the host, by libsodium.
#pragma once

#include <array>

#include "core/parameters/curves/curve.hpp"

namespace gpucrypt::ristretto {

inline constexpr std::size_t kBytes = 32;

/// Of an element. That of the identity is zeros.
using Encoding = std::array<Byte, kBytes>;

/// Ed25519, whose points stand for the elements, under the group's name.
const Curve& curve();

/// Ignores case and hyphens, and may do without the number.
bool is_named(std::string_view name);

Encoding generator();

// All encodings here have `kBytes`.

bool is_valid(ByteView encoding);

/// A point of the curve that stands for a valid encoding. Variable-time.
AffinePoint point_of(ByteView encoding);

/// The element for 64 uniform bytes.
Encoding from_uniform(ByteView bytes);

/// Takes a scalar below the order, little-endian. False if `element` is not valid.
bool multiply(ByteView scalar, ByteView element, ByteSpan product);
void multiply_generator(ByteView scalar, ByteSpan product);

}  // namespace gpucrypt::ristretto
