// Recoverable ECDSA signatures: r and s at full width, and then v, which says which of two keys is meant.
#pragma once

#include "core/families/signatures/scheme.hpp"

namespace gpucrypt {

/// The parity that `v` stands for if it is 0 or 1, or Ethereum's 27 or 28.
inline std::optional<Byte> parity_of(Limb v) {
  if (v >= 27) v -= 27;
  return v < 2 ? std::optional<Byte>(v) : std::nullopt;
}

/// A signature is valid if the key that it names is the one given. With a null `key`, each record brings its
/// own.
std::unique_ptr<Verifier> make_recovering_verifier(const Curve& curve, const CurveKey* key,
                                                   const SchemeOptions& options);

}  // namespace gpucrypt
