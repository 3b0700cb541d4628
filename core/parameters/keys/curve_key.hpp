// Keys on named curves.
#pragma once

#include <string>
#include <vector>

#include "core/parameters/curves/curve.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt {

/// A key on a named curve.
struct CurveKey {
  CurveId curve;

  /// SEC1 uncompressed, or the 32 bytes of RFC 7748 or RFC 8032. Derived from the private part, if any.
  std::vector<Byte> public_key;

  /// The scalar, big-endian at the order's width; or the 32 bytes of RFC 7748 or RFC 8032. Empty if public.
  SecretBytes private_key;
};

/// The curve of any of its names. Throws a JobError for one that has no key files.
const Curve& curve_for_keys(std::string_view name);

/// Throws a JobError: nothing tells which half is the key that others know.
[[noreturn]] void refuse_unequal_halves();

/// Checks a key file's parts, of which one may be empty. Throws a JobError.
CurveKey make_curve_key(const Curve& curve, ByteView public_key, ByteView private_key);

/// For X25519 and Ed25519. Both keys have 32 bytes.
void derive_raw_public_key(const Curve& curve, ByteView private_key, ByteSpan public_key);

/// Not for X25519. Throws a JobError if the public key is no point of the curve.
AffinePoint point_of(const CurveKey& key);

openssl::Pkey to_openssl(const CurveKey& key);

}  // namespace gpucrypt
