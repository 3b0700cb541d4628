// Holds any field to the contract of `PrimeField`, with GMP as the judge.
#pragma once

#include "kernels/field/field.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/numbers.hpp"

namespace gpucrypt::test {

/// Tight results are fed back in, so that the operands are not only those that `from_limbs` gives.
template <PrimeField F>
void check_field(const mpz_class& p, int rounds = 4000) {
  using Element = typename F::Element;
  const typename F::Constants constants = F::constants_for(to_uint<F::kLimbs>(p));
  const F f(constants);
  const auto require_equal = [&](const Element& element, const mpz_class& value) {
    const mpz_class expected = (value % p + p) % p;
    REQUIRE(to_mpz(f.to_limbs(element)) == expected);
    REQUIRE(f.is_zero(element).reveal() == (expected == 0));
  };
  require_equal({}, 0);
  require_equal(f.one(), 1);

  // Multiplying by this first puts the chosen limbs, not a random-looking multiple, into a Montgomery form.
  const mpz_class unit = to_mpz(f.to_limbs(unflatten<Element>({{1}})));
  TestValues values(p.get_ui());
  Element y = f.one();
  mpz_class b = 1;
  for (int round = 0; round < rounds; ++round) {
    const mpz_class a = values.mixed_below(p) * (round % 3 == 0 ? 1 : unit) % p;
    CAPTURE(p, a, b);
    const Element x = f.from_limbs(to_uint<F::kLimbs>(a));
    const Element widest_factor = f.add(f.add(x, y), x);
    const Element widest_difference = f.sub(f.sub(f.sub(x, y), y), y);
    require_equal(f.sub(x, x), 0);
    require_equal(f.sub(y, f.add(x, x)), b - 2 * a);
    require_equal(f.mul(x, y), a * b);
    require_equal(f.sqr(x), a * a);
    require_equal(mul_less(f, x, y, y), (a - b) * b);
    require_equal(mul_less(f, x, x, y, widest_factor), a * a - b * (2 * a + b));
    require_equal(mul_less(f, x, y, y, x), 0);
    require_equal(f.add(widest_factor, y), 2 * (a + b));
    require_equal(f.sqr(widest_factor), (2 * a + b) * (2 * a + b));
    require_equal(f.mul(widest_difference, widest_difference), (a - 3 * b) * (a - 3 * b));
    require_equal(f.tighten(widest_difference), a - 3 * b);
    if constexpr (requires { f.half(x); })
      require_equal(f.half(widest_difference), (a - 3 * b) * (p + 1) / 2);
    if constexpr (requires { f.mul_small(x, 1); }) {
      require_equal(f.mul_small(widest_difference, (1 << 17) - 1), (a - 3 * b) * ((1 << 17) - 1));
    }
    if (round % 2 == 0) {
      y = f.tighten(widest_difference);
      b = (a - 3 * b) % p;
    } else {
      y = x;
      b = a;
    }
  }
}

}  // namespace gpucrypt::test
