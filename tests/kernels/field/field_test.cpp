#include "kernels/field/folded_field.hpp"
#include "kernels/field/nist_fields.hpp"
#include "kernels/field/optimal_prime_field.hpp"
#include "kernels/field/powers.hpp"
#include "kernels/field/word_field.hpp"
#include "kernels/field/word_field_25519.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/field_checks.hpp"

namespace gpucrypt::test {
namespace {

const mpz_class kP256 = two_to(256) - two_to(224) + two_to(192) + two_to(96) - 1;
const mpz_class kP224 = two_to(224) - two_to(96) + 1;
const mpz_class kP25519 = two_to(255) - 19;
const mpz_class kSecp256k1 = two_to(256) - two_to(32) - 977;

/// Feeds the field every representation that it allows, which `from_limbs` alone would not.
template <class F>
void check_unreduced_operands(const mpz_class& p) {
  const F f({});
  TestValues values(1);
  for (int round = 0; round < 50000; ++round) {
    const auto draw = [&] {
      const mpz_class near_fold = values.index(3) * (two_to(256) % p) + values.index(3);
      const mpz_class edges[] = {near_fold, two_to(256) - 1 - near_fold, values.mixed_below(two_to(256))};
      return edges[std::min<int>(2, values.index(5))];
    };
    const mpz_class a = draw();
    const mpz_class b = draw();
    CAPTURE(a, b);
    const typename F::Element x{to_uint<8>(a)};
    const typename F::Element y{to_uint<8>(b)};
    REQUIRE(to_mpz(f.to_limbs(f.add(x, y))) == (a + b) % p);
    REQUIRE(to_mpz(f.to_limbs(f.sub(x, y))) == (a - b + 4 * p) % p);
    REQUIRE(to_mpz(f.to_limbs(f.mul(x, y))) == a * b % p);
    REQUIRE(to_mpz(f.to_limbs(f.sqr(x))) == a * a % p);
    REQUIRE(f.is_zero(x).reveal() == (a % p == 0));
  }
}

template <class F>
void check_roots(const mpz_class& p) {
  const auto prime = to_uint<F::kLimbs>(p);
  const typename F::Constants constants = F::constants_for(prime);
  const F f(constants);
  const int two_adicity = static_cast<int>(mpz_scan1(p.get_mpz_t(), 1));
  mpz_class non_square = 2;
  while (mpz_legendre(non_square.get_mpz_t(), p.get_mpz_t()) != -1) ++non_square;
  const RootOfUnity<typename F::Element> unity{
      field_power(f, f.from_limbs(to_uint<F::kLimbs>(non_square)), prime, two_adicity), two_adicity};

  TestValues values(2);
  for (int round = 0; round < 40; ++round) {
    const mpz_class a = round == 0 ? 0 : values.mixed_below(p);
    CAPTURE(p, a);
    const auto x = f.from_limbs(to_uint<F::kLimbs>(a));
    REQUIRE(to_mpz(f.to_limbs(invert(f, prime, x))) * a % p == (a == 0 ? 0 : 1));
    const mpz_class w = to_mpz(f.to_limbs(inverse_square_root_vartime(f, prime, unity, x)));
    REQUIRE((a * w * w % p == 1) == (mpz_legendre(a.get_mpz_t(), p.get_mpz_t()) == 1));
  }
}

}  // namespace

TEST_CASE("fields with a reduction of their own equal GMP") {
  check_field<P256Field>(kP256);
  check_field<P384Field>(two_to(384) - two_to(128) - two_to(96) + two_to(32) - 1);
  check_field<P521Field>(two_to(521) - 1);
  check_field<Secp256k1Field>(kSecp256k1);
  check_field<Curve25519Field>(kP25519);
  check_field<Opf160Field>(65356 * two_to(144) + 1);
  check_field<Opf224Field>(65520 * two_to(208) + 1);
}

TEST_CASE("Montgomery arithmetic equals GMP for moduli that fill their size class or barely start it") {
  for (const mpz_class& m : {mpz_class(5), kP224, kP256, mpz_class(two_to(256) - 1)}) {
    check_field<MontgomeryField<8>>(m);
  }
  check_field<MontgomeryField<18>>(two_to(384) + 1);
  check_field<MontgomeryField<18>>(two_to(576) - 789);
}

TEST_CASE("fields in words equal GMP") {
  for (const mpz_class& m : {mpz_class(5), kP224, kP256, mpz_class(two_to(256) - 1)})
    check_field<WordField<8>>(m);
  check_field<WordField<12>>(two_to(384) - 317);
  check_field<WordField<18>>(two_to(384) + 1);
  check_field<WordField<18>>(two_to(576) - 789);
  check_field<WordFieldP256>(kP256);
  check_field<WordFieldP521>(two_to(521) - 1);
  check_field<WordField25519>(kP25519);
}

TEST_CASE("a Montgomery field reduces any number of its size") {
  const auto constants = MontgomeryField<8>::constants_for(to_uint<8>(kP224));
  const MontgomeryField<8> f(constants);
  TestValues values(3);
  for (int round = 0; round < 2000; ++round) {
    const mpz_class a = values.mixed_below(two_to(256));
    REQUIRE(to_mpz(f.to_limbs(f.from_limbs(to_uint<8>(a)))) == a % kP224);
  }
}

TEST_CASE("folded fields take any operand below 2^256") {
  check_unreduced_operands<Secp256k1Field>(kSecp256k1);
  check_unreduced_operands<Curve25519Field>(kP25519);
}

TEST_CASE("inverses and square roots are right for every two-adicity") {
  for (const mpz_class& p : {mpz_class(17), kP256, kP25519, kP224}) check_roots<MontgomeryField<8>>(p);
  check_roots<Opf160Field>(65356 * two_to(144) + 1);
}

}  // namespace gpucrypt::test
