#include "kernels/field/convolved_field.hpp"

#include "kernels/field/generated/fe25519.hpp"
#include "kernels/field/generated/fe521.hpp"
#include "tests/support/field_checks.hpp"

namespace gpucrypt::test {
namespace {

template <class Generated>
mpz_class prime_of() {
  return (mpz_class(1) << Generated::m) - Generated::k;
}

}  // namespace

TEMPLATE_TEST_CASE("the generated fields equal GMP", "", fe25519_field, fe521_field) {
  check_field<ConvolvedField<TestType>>(prime_of<TestType>(), 2000);
}

TEMPLATE_TEST_CASE("the generated fields take the largest digits that the formulas can make", "",
                   fe25519_field, fe521_field) {
  using F = ConvolvedField<TestType>;
  const mpz_class p = prime_of<TestType>();
  const auto require_equal = [&](const typename F::Element& element, const mpz_class& value) {
    REQUIRE((to_mpz(F::to_limbs(element)) - value) % p == 0);
  };

  TestValues values(4);
  for (int round = 0; round < 500; ++round) {
    typename F::Element x{};
    mpz_class a;
    for (int i = 0; i < TestType::limbs; ++i) {
      x.digits[i] = TestType::limb_maxima[i] - (round == 0 ? 0 : static_cast<Limb>(values.index(3)));
      a += mpz_class(x.digits[i]) << divide_up(TestType::m * i, TestType::limbs);
    }
    CAPTURE(a);
    const auto two = F::add(x, x);
    const auto three = F::add(two, x);
    const auto four = F::add(two, two);
    require_equal(F::mul(three, three), 9 * a * a);
    require_equal(F::sqr(three), 9 * a * a);
    require_equal(F::mul_small(three, (1 << 17) - 1), 3 * a * ((1 << 17) - 1));
    require_equal(F::sub({}, two), -2 * a);
    require_equal(F::sub(three, {}), 3 * a);
    require_equal(F::half(three), 3 * a * (p + 1) / 2);
    require_equal(F::half(four), 2 * a);
  }
}

TEMPLATE_TEST_CASE("every multiple of p is zero, and its neighbours are not", "", fe25519_field,
                   fe521_field) {
  using F = ConvolvedField<TestType>;
  const auto p = F::from_limbs(to_uint<F::kLimbs>(prime_of<TestType>()));
  typename F::Element multiple{};
  for (int count = 0; count < headroom::kTerms; ++count, multiple = F::add(multiple, p)) {
    REQUIRE(F::is_zero(multiple).reveal());
    REQUIRE_FALSE(F::is_zero(F::add(multiple, F::one())).reveal());
    REQUIRE_FALSE(F::is_zero(F::sub(multiple, F::one())).reveal());
  }
}

}  // namespace gpucrypt::test
