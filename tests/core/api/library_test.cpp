// The two public headers, as a user calls them.
#include <algorithm>

#include "gpucrypt/device.hpp"
#include "gpucrypt/gpucrypt.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/numbers.hpp"

namespace gpucrypt::test {
namespace {

constexpr std::size_t kWidth = 10;
constexpr std::size_t kCount = 200;

using Limbs = std::vector<std::uint32_t>;
using Integers = std::vector<mpz_class>;

Limbs limbs_of(const Integers& values) {
  Limbs limbs;
  for (const mpz_class& value : values)
    std::ranges::copy(to_uint<kWidth>(value).limbs, std::back_inserter(limbs));
  return limbs;
}

/// Positive numbers of mixed lengths.
Integers some_numbers(TestValues& values, std::size_t count) {
  Integers numbers(count);
  for (mpz_class& number : numbers)
    number = 1 + values.mixed_below(mpz_class(1) << values.index(32 * kWidth));
  return numbers;
}

mpz_class power_of(const mpz_class& base, const mpz_class& exponent, const mpz_class& modulus) {
  mpz_class power;
  mpz_powm(power.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
  return power;
}

template <class Call>
std::string error_of(Call call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace

TEST_CASE("each operand of the host library is shared or one to a result") {
  const int shared = GENERATE(range(0, 8));
  CAPTURE(shared);
  TestValues values(shared);
  const Integers a = some_numbers(values, (shared & 1) != 0 ? 1 : kCount);
  const Integers b = some_numbers(values, (shared & 2) != 0 ? 1 : kCount);
  const Integers m = some_numbers(values, (shared & 4) != 0 ? 1 : kCount);

  const auto check = [&](auto function, auto expected_of) {
    Limbs results(kCount * kWidth, 0xDEAD);
    function({results, kWidth}, {limbs_of(a), kWidth}, {limbs_of(b), kWidth}, {limbs_of(m), kWidth},
             {.threads = 3});
    Integers expected(kCount);
    for (std::size_t i = 0; i < kCount; ++i)
      expected[i] = expected_of(a[i % a.size()], b[i % b.size()], m[i % m.size()]);
    CHECK(results == limbs_of(expected));
  };
  using Z = const mpz_class&;
  check(static_cast<decltype(&modadd)>(modexp), power_of);
  check(modadd, [](Z x, Z y, Z n) { return mpz_class((x + y) % n); });
  check(modsub, [](Z x, Z y, Z n) { return mpz_class(((x - y) % n + n) % n); });
  check(modmul, [](Z x, Z y, Z n) { return mpz_class(x * y % n); });
}

TEST_CASE("the host library inverts, and says what it cannot do") {
  const Limbs a = {3, 4, 5};
  const Limbs seven = {7};
  const Limbs moduli = {7, 6, 0};
  const Limbs too_long(513, 1);
  Limbs out(3);
  modinv({out, 1}, {a, 1}, {seven, 1});
  CHECK(out == Limbs{5, 2, 3});
  CHECK_NOTHROW(modexp({{}, 1}, {{}, 1}, {seven, 1}, {seven, 1}));

  const auto starts = [](const std::string& text, std::string_view start) { return text.starts_with(start); };
  CHECK(starts(error_of([&] { modinv({out, 1}, {a, 1}, {Limbs{7, 6, 7}, 1}); }), "item 1: a: has a factor"));
  CHECK(starts(error_of([&] {
                 modexp({out, 1}, {a, 1}, {a, 1}, {moduli, 1});
               }),
               "item 2: modulus: must not"));
  CHECK(starts(error_of([&] { modexp({out, 1}, {a, 1}, {a, 1}, {Limbs{0}, 1}); }), "modulus: must not"));
  CHECK(starts(error_of([&] { modinv({out, 1}, {a, 2}, {seven, 1}); }), "a: 3 limbs"));
  CHECK(starts(error_of([&] { modinv({out, 0}, {a, 1}, {seven, 1}); }), "results: 3 limbs"));
  CHECK(starts(error_of([&] { modinv({out, 1}, {Limbs{1, 2}, 1}, {seven, 1}); }), "a: 2 numbers for 3"));
  CHECK(starts(error_of([&] { modinv({out, 1}, {out, 1}, {seven, 1}); }), "a: overlaps"));
  CHECK(starts(error_of([&] { modinv({out, 1}, {a, 1}, {a, 3}); }), "results: narrower"));
  CHECK(starts(error_of([&] { modexp({out, 1}, {too_long, 513}, {a, 1}, {seven, 1}); }), "base: longer"));
  CHECK(error_of([&] { modinv({out, 1}, {a, 1}, {seven, 1}, {.device = "tpu"}); }) != "no error");
}

TEMPLATE_TEST_CASE("the device arithmetic equals GMP", "", device::Number<2>, device::Number<6>,
                   device::Number<32>) {
  constexpr int N = TestType::kLimbs;
  const int seed = GENERATE(range(0, 40));
  CAPTURE(seed);
  TestValues values(seed);
  const mpz_class radix = mpz_class(1) << 32 * N;
  const mpz_class m = values.mixed_below(radix) | 1;
  const mpz_class a = values.mixed_below(radix);
  const mpz_class b = values.mixed_below(radix);

  const device::Modulus<N> modulus(to_uint<N>(m));
  const auto x = modulus.residue(to_uint<N>(a));
  const auto y = modulus.residue(to_uint<N>(b));
  const auto value = [&](const auto& residue) { return to_mpz(modulus.number(residue)); };
  CHECK(value(modulus.one()) == 1 % m);
  CHECK(value(modulus.add(x, y)) == (a + b) % m);
  CHECK(value(modulus.subtract(x, y)) == ((a - b) % m + m) % m);
  CHECK(value(modulus.multiply(x, y)) == a * b % m);
  CHECK(value(modulus.square(x)) == a * a % m);
  CHECK(value(modulus.power(x, to_uint<N>(b))) == power_of(a, b, m));
  CHECK((x == y) == ((a - b) % m == 0));
}

}  // namespace gpucrypt::test
