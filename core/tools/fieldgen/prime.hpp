// Pseudo-Mersenne primes, read from the way people write them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/plumbing/support/integer.hpp"

namespace gpucrypt::fieldgen {

/// p = 2^m - k.
struct Prime {
  int m;
  std::uint32_t k;

  Integer value() const { return power_of_two(m) - k; }
  int bytes() const { return divide_up(m, 8); }
  std::string text() const { return "2^" + std::to_string(m) + "-" + std::to_string(k); }
};

/// Reads a sum or difference of powers of two and of decimal or 0x hex integers, such as "2^255 - 19".
/// Throws a JobError unless it is a prime of 32 to 1024 bits with k below both 2^32 and 2^(m/2).
Prime parse_prime(std::string_view text);

}  // namespace gpucrypt::fieldgen
