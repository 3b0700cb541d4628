#include "core/parameters/curves/secret_scalars.hpp"

#include <algorithm>

#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt {
namespace {

constexpr mp_size_t kWideWords = 2 * SecretScalar::kWords;

}  // namespace

SecretScalar SecretScalar::of(const Integer& value) {
  return of_little_endian(
      bytes_of(std::span(mpz_limbs_read(value.get_mpz_t()), mpz_size(value.get_mpz_t()))));
}

SecretScalar SecretScalar::of_little_endian(ByteView bytes) {
  SecretScalar scalar;
  copy_to(bytes, scalar.bytes());
  return scalar;
}

SecretScalar SecretScalar::of_octets(ByteView big_endian) {
  SecretScalar scalar;
  copy_reversed(big_endian, scalar.bytes());
  return scalar;
}

bool SecretScalar::operator==(const SecretScalar& other) const {
  mp_limb_t difference = 0;
  for (int i = 0; i < kWords; ++i) difference |= words[i] ^ other.words[i];
  return difference == 0;
}

bool is_below(ByteView little_endian, const Integer& bound) {
  mpz_t view;
  mpz_roinit_n(view, reinterpret_cast<const mp_limb_t*>(little_endian.data()),
               static_cast<mp_size_t>(little_endian.size() / sizeof(mp_limb_t)));
  return mpz_cmp(view, bound.get_mpz_t()) < 0;
}

SecretScalars::SecretScalars(const Integer& order)
    : order_(order),
      size_(static_cast<mp_size_t>(mpz_size(order.get_mpz_t()))),
      wide_(kWideWords),
      scratch_(std::max({mpn_sec_mul_itch(size_, size_), mpn_sec_add_1_itch(size_),
                         mpn_sec_div_r_itch(kWideWords, size_)})) {}

SecretScalar SecretScalars::reduce_wide(mp_size_t size) {
  mpn_sec_div_r(wide_.data(), size, mpz_limbs_read(order_.get_mpz_t()), size_, scratch_.data());
  SecretScalar reduced;
  std::copy_n(wide_.begin(), size_, reduced.words.begin());
  return reduced;
}

SecretScalar SecretScalars::reduce(ByteView little_endian) {
  std::ranges::fill(wide_, 0);
  std::memcpy(wide_.data(), little_endian.data(), little_endian.size());
  return reduce_wide(std::max<mp_size_t>(size_, divide_up(little_endian.size(), sizeof(mp_limb_t))));
}

bool SecretScalars::is_in_range(const SecretScalar& a) {
  const mp_limb_t borrow = mpn_sub_n(wide_.data(), a.words.data(), mpz_limbs_read(order_.get_mpz_t()), size_);
  return borrow != 0 && a != SecretScalar{};
}

SecretScalar SecretScalars::multiply_add(const SecretScalar& a, const SecretScalar& b,
                                         const SecretScalar& c) {
  mp_limb_t* low = wide_.data();
  mpn_sec_mul(low, a.words.data(), size_, b.words.data(), size_, scratch_.data());
  const mp_limb_t carry = mpn_add_n(low, low, c.words.data(), size_);
  mpn_sec_add_1(low + size_, low + size_, size_, carry, scratch_.data());
  return reduce_wide(2 * size_);
}

SecretScalar SecretScalars::invert(const SecretScalar& a) {
  const std::size_t bytes = size_ * sizeof(mp_limb_t);
  std::array<Byte, sizeof(SecretScalar)> buffer;
  openssl::fill_random(buffer);
  const SecretScalar blind = reduce(buffer);
  to_little_endian(inverse(from_little_endian(multiply_add(a, blind).little_endian(bytes)), order_), buffer);
  SecretScalar result = multiply_add(reduce(buffer), blind);
  explicit_bzero(buffer.data(), buffer.size());
  return result;
}

}  // namespace gpucrypt
