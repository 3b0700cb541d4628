#include "kernels/bignum/product.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/numbers.hpp"

namespace gpucrypt::test {

TEMPLATE_TEST_CASE("products, sums and differences equal GMP's", "", Uint<1>, Uint<2>, Uint<5>, Uint<8>,
                   Uint<17>, Uint<32>) {
  constexpr int N = TestType::kLimbs;
  const mpz_class bound = mpz_class(1) << 32 * N;
  for (int seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    TestValues values(seed);
    const mpz_class a = values.mixed_below(bound);
    const mpz_class b = values.mixed_below(bound);
    const mpz_class c = values.mixed_below(bound);
    REQUIRE(to_mpz(multiply(to_uint<N>(a), to_uint<N>(b), to_uint<N>(c))) == a * b + c);
    REQUIRE(to_mpz(square(to_uint<N>(a))) == a * a);

    Uint<N> x = to_uint<N>(a);
    const Limb carry = add_in_place(x, to_uint<N>(b));
    REQUIRE(to_mpz(x) + carry * bound == a + b);
    REQUIRE(subtract_in_place(x, to_uint<N>(b)).bit() == carry);
    REQUIRE(equal(x, to_uint<N>(a)).reveal());
    REQUIRE(less(x, to_uint<N>(b)).reveal() == (a < b));
  }
}

}  // namespace gpucrypt::test
