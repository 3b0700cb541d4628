// A record's public key as a SubjectPublicKeyInfo, which is how Java, .NET and WebCrypto export one.
#pragma once

#include <string_view>

#include "core/parameters/curves/curve.hpp"

namespace gpucrypt {

/// The point inside `bytes` if they are a SubjectPublicKeyInfo, and else `bytes` themselves; `PointBytes`
/// takes either and judges it. Throws an ItemError, which starts with `field`, for a key that does not name
/// `curve`. Takes no lock and allocates nothing, so it can run for every record.
ByteView unwrap_point(ByteView bytes, const Curve& curve, std::string_view field);

}  // namespace gpucrypt
