#include "kernels/field/inversion.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/numbers.hpp"

namespace gpucrypt::test {
namespace {

template <int N>
void check_inverse(const mpz_class& x, const mpz_class& p) {
  CAPTURE(x, p);
  mpz_class expected = 0;
  if (x != 0) mpz_invert(expected.get_mpz_t(), x.get_mpz_t(), p.get_mpz_t());
  REQUIRE(to_mpz(division_steps::inverse(to_uint<N>(x), to_uint<N>(p))) == expected);
}

template <int N>
void check_inverses_in_limbs() {
  TestValues values(N);
  for (const int bits : {kLimbBits * N, kLimbBits * N - 1, kLimbBits * N - 29, 17}) {
    mpz_class p;
    mpz_nextprime(p.get_mpz_t(), mpz_class(two_to(bits) - 5000).get_mpz_t());
    for (int bit = 0; bit < bits - 1; ++bit) {
      check_inverse<N>(two_to(bit), p);
      check_inverse<N>(p - two_to(bit), p);
      check_inverse<N>(values.mixed_below(p), p);
    }
  }
}

}  // namespace

TEST_CASE("division steps invert every number modulo small primes") {
  for (const int p : {3, 5, 7, 251, 1021}) {
    for (int x = 0; x < p; ++x) check_inverse<1>(x, p);
  }
}

TEST_CASE("division steps equal GMP, also where the prime fills its limbs") {
  check_inverses_in_limbs<5>();
  check_inverses_in_limbs<8>();
  check_inverses_in_limbs<15>();
  check_inverses_in_limbs<18>();
}

}  // namespace gpucrypt::test
