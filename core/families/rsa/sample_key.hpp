// RSA keys that anyone can compute, for self-tests and benchmarks.
#pragma once

#include "core/parameters/keys/rsa_key.hpp"

namespace gpucrypt {

/// Needs distinct primes, with e coprime to each less one.
RsaPrivateKey rsa_key_from_primes(std::vector<Integer> primes, const Integer& e = 65537);

/// `bits` is 1024, 1536, 2048, 3072, 4096, 6144 or 8192.
RsaPrivateKey sample_rsa_key(int bits);

}  // namespace gpucrypt
