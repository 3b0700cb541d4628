// RSA keys as numbers.
#pragma once

#include <vector>

#include "core/support/integer.hpp"
#include "core/support/openssl.hpp"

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

/// A new OpenSSL key with all CRT values, which shares nothing with other threads.
openssl::Pkey to_openssl(const RsaPrivateKey& key);

}  // namespace gpucrypt
