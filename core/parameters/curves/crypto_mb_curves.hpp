// The curves that crypto_mb has code for.
#pragma once

#include "core/parameters/curves/curve.hpp"
#include "core/plumbing/support/crypto_mb.hpp"

namespace gpucrypt {

inline constexpr CurveId kCryptoMbCurves[] = {CurveId::p256, CurveId::p384, CurveId::p521};

/// Needs one of those, and the library.
inline const CryptoMb::NistCurve& crypto_mb_curve(const Curve& curve) {
  return crypto_mb()->curve(bit_length(curve.p));
}

}  // namespace gpucrypt
