#include "core/parameters/curves/batch_inversion.hpp"

#include <functional>

#include "core/plumbing/support/invert_together.hpp"

namespace gpucrypt {

BatchInversion::BatchInversion(const Integer& prime)
    : modulo_prime_(prime),
      size_(static_cast<mp_size_t>(mpz_size(prime.get_mpz_t()))),
      prime_(SecretScalar::of(prime)),
      negated_inverse_(
          SecretScalar::of(inverse(-prime, power_of_two(static_cast<int>(size_) * GMP_LIMB_BITS)))),
      work_(6 * size_ + mpn_sec_mul_itch(size_, size_)) {}

bool BatchInversion::invert(std::span<const SecretScalar> values, std::vector<SecretScalar>& inverses) {
  const SecretScalar one{{1}};
  const auto invert_product = [this](SecretScalar& product) {
    if (!modulo_prime_.is_in_range(product)) return false;
    product = modulo_prime_.invert(product);
    return true;
  };
  const auto multiply = std::bind_front(&BatchInversion::montgomery_product, this);
  if (!invert_together(values, one, multiply, invert_product, inverses)) return false;

  const SecretScalar expected = montgomery_product(one, one);
  bool sound = true;
  for (std::size_t i = 0; i < values.size(); ++i)
    sound &= montgomery_product(inverses[i], values[i]) == expected;
  return sound;
}

// Two more multiplications take a third of the time of GMP's division for secrets.
SecretScalar BatchInversion::montgomery_product(const SecretScalar& a, const SecretScalar& b) {
  mp_limb_t* const product = work_.data();
  mp_limb_t* const quotient = product + 2 * size_;
  mp_limb_t* const multiple = quotient + 2 * size_;
  mp_limb_t* const scratch = multiple + 2 * size_;
  mpn_sec_mul(product, a.words.data(), size_, b.words.data(), size_, scratch);
  mpn_sec_mul(quotient, product, size_, negated_inverse_.words.data(), size_, scratch);
  mpn_sec_mul(multiple, quotient, size_, prime_.words.data(), size_, scratch);
  const mp_limb_t carry = mpn_add_n(product, product, multiple, 2 * size_);

  SecretScalar result;
  const mp_limb_t borrow = mpn_sub_n(result.words.data(), product + size_, prime_.words.data(), size_);
  mpn_cnd_add_n(borrow - carry, result.words.data(), result.words.data(), prime_.words.data(), size_);
  return result;
}

}  // namespace gpucrypt
