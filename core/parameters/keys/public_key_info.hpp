// A record's public key as a SubjectPublicKeyInfo, which is how Java, .NET and WebCrypto export one.
#pragma once

#include <bit>
#include <string_view>

#include "core/parameters/curves/curve.hpp"

namespace gpucrypt {

/// The point inside `bytes` if they are a SubjectPublicKeyInfo, and else `bytes` themselves; `PointBytes`
/// takes either and judges it. Throws an ItemError, which starts with `field`, for a key that does not name
/// `curve`. Takes no lock and allocates nothing, so it can run for every record.
ByteView unwrap_point(ByteView bytes, const Curve& curve, std::string_view field);

/// The numbers inside a record's key: big-endian, and without leading zeros.
struct RsaKeyView {
  static constexpr std::size_t kMostExponentBytes = 32;  ///< As in FIPS 186.

  ByteView n;  ///< Odd, of `kMinRsaBits` to `kMaxRsaBits`.
  ByteView e;  ///< Odd, and at least 3.

  int bits() const { return 8 * static_cast<int>(n.size()) - std::countl_zero(n[0]); }
};

/// Takes PKCS#1's RSAPublicKey too. Throws an ItemError, which starts with `field`. Allocates nothing.
RsaKeyView unwrap_rsa_key(ByteView bytes, std::string_view field);

}  // namespace gpucrypt
