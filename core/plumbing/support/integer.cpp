#include "core/plumbing/support/integer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace gpucrypt {
namespace {

void require_fit(const Integer& value, std::size_t bytes) {
  if (value < 0 || static_cast<std::size_t>(byte_length(value)) > bytes) {
    throw std::logic_error("an integer does not fit its destination");
  }
}

}  // namespace

int bit_length(const Integer& value) {
  return value == 0 ? 0 : static_cast<int>(mpz_sizeinbase(value.get_mpz_t(), 2));
}

int byte_length(const Integer& value) { return divide_up(bit_length(value), 8); }

Integer power_of_two(int exponent) { return Integer(1) << exponent; }

Integer inverse(const Integer& value, const Integer& modulus) {
  Integer result;
  if (mpz_invert(result.get_mpz_t(), value.get_mpz_t(), modulus.get_mpz_t()) == 0) {
    throw std::logic_error("an integer has no inverse");
  }
  return result;
}

bool is_prime(const Integer& value) { return mpz_probab_prime_p(value.get_mpz_t(), 40) != 0; }

Integer from_octets(ByteView big_endian) {
  Integer value;
  mpz_import(value.get_mpz_t(), big_endian.size(), 1, 1, 0, 0, big_endian.data());
  return value;
}

Integer from_little_endian(ByteView bytes) {
  Integer value;
  mpz_import(value.get_mpz_t(), bytes.size(), -1, 1, 0, 0, bytes.data());
  return value;
}

Integer from_limbs(LimbView limbs) {
  Integer value;
  mpz_import(value.get_mpz_t(), limbs.size(), -1, sizeof(Limb), 0, 0, limbs.data());
  return value;
}

void to_octets(const Integer& value, ByteSpan big_endian) {
  require_fit(value, big_endian.size());
  std::ranges::fill(big_endian, 0);
  if (value != 0)
    mpz_export(big_endian.last(byte_length(value)).data(), nullptr, 1, 1, 0, 0, value.get_mpz_t());
}

void to_little_endian(const Integer& value, ByteSpan bytes) {
  to_octets(value, bytes);
  std::ranges::reverse(bytes);
}

void to_limbs(const Integer& value, std::span<Limb> limbs) {
  require_fit(value, limbs.size_bytes());
  std::ranges::fill(limbs, 0);
  if (value != 0) mpz_export(limbs.data(), nullptr, -1, sizeof(Limb), 0, 0, value.get_mpz_t());
}

Limb negated_inverse(const Integer& modulus) {
  return 0 - static_cast<Limb>(inverse(modulus, power_of_two(kLimbBits)).get_ui());
}

ItemError too_long(std::string_view field, int max_bits) {
  return {ErrorCode::limit_exceeded, fmt::format("{}: longer than the limit of {} bits", field, max_bits)};
}

}  // namespace gpucrypt
