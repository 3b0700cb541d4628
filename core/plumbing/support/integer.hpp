// GMP integers to and from the forms that records and kernels use. Not constant-time: for set-up.
#pragma once

#include <gmpxx.h>

#include "core/plumbing/support/bytes.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {

using Integer = mpz_class;

/// 0 for zero.
int bit_length(const Integer& value);
int byte_length(const Integer& value);

Integer power_of_two(int exponent);

/// Needs `value` coprime to `modulus`.
Integer inverse(const Integer& value, const Integer& modulus);

/// By GMP's probabilistic test.
bool is_prime(const Integer& value);

Integer from_octets(ByteView big_endian);
Integer from_little_endian(ByteView bytes);
Integer from_limbs(LimbView limbs);

/// These fill all of their destination, and need a non-negative value that fits.
void to_octets(const Integer& value, ByteSpan big_endian);
void to_little_endian(const Integer& value, ByteSpan bytes);
void to_limbs(const Integer& value, std::span<Limb> limbs);

/// -1/modulus mod 2^32, for an odd modulus.
Limb negated_inverse(const Integer& modulus);

/// The error of an integer field that is past its limit.
ItemError too_long(std::string_view field, int max_bits);

}  // namespace gpucrypt
