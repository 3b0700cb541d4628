// Keys of Paillier's scheme, with g = n + 1.
#pragma once

#include <array>
#include <string>

#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {

struct PaillierPublicKey {
  Integer n;  ///< Odd, of 1024 to 4096 bits.

  Integer n_squared() const { return n * n; }
  /// "Paillier-2048".
  std::string type() const { return "Paillier-" + std::to_string(bit_length(n)); }
};

/// The primes are distinct, and their product is n.
struct PaillierPrivateKey : PaillierPublicKey {
  std::array<Integer, 2> primes;
  std::string public_id;  ///< The `kid` of the public key inside its file, if that has one.
};

inline constexpr int kMinPaillierBits = 1024;
inline constexpr int kMaxPaillierBits = 4096;

/// These check all that the types promise, and throw a JobError.
PaillierPublicKey make_paillier_key(const Integer& n);
PaillierPrivateKey make_paillier_key(const Integer& n, const Integer& p, const Integer& q);

}  // namespace gpucrypt
