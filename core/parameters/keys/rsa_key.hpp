// RSA keys as numbers.
#pragma once

#include <vector>

#include "core/plumbing/support/integer.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt {

struct RsaPublicKey {
  Integer n;  ///< Odd, of 1024 to 16384 bits.
  Integer e;  ///< Odd, at least 3 and below n.
};

/// The primes are distinct, their product is n, and e * d = 1 modulo each prime less one.
struct RsaPrivateKey : RsaPublicKey {
  Integer d;
  std::vector<Integer> primes;
};

inline constexpr int kMinRsaBits = 1024;
inline constexpr int kMaxRsaBits = 16384;

/// These check all that the types promise, and throw a JobError. Without `primes`, they are recovered from d.
/// Primality is not tested: that is slow, and the check of every result exposes a composite factor.
RsaPublicKey make_rsa_key(const Integer& n, const Integer& e);
RsaPrivateKey make_rsa_key(const Integer& n, const Integer& e, const Integer& d, std::vector<Integer> primes);

openssl::Pkey to_openssl(const RsaPublicKey& key);

/// A new OpenSSL key with all CRT values, which shares nothing with other threads.
openssl::Pkey to_openssl(const RsaPrivateKey& key);

}  // namespace gpucrypt
