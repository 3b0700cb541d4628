// The modular multipliers, run as a warp on the host.
#include <array>

#include "core/families/integers/fold_matrix.hpp"
#include "kernels/bignum/cios.hpp"
#include "kernels/bignum/dpf.hpp"
#include "kernels/bignum/fios.hpp"
#include "kernels/bignum/sos.hpp"
#include "kernels/bignum/tensor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/numbers.hpp"

namespace gpucrypt::test {
namespace {

using PerLane = std::array<mpz_class, kWarpLanes>;

/// All ones, barely full length, short, or mixed.
mpz_class odd_modulus(TestValues& values, int bits, int seed) {
  if (seed == 0) return two_to(bits) - 1;
  if (seed == 1) return two_to(bits - 1) + 1;
  if (seed == 2) return values.uniform_bits(bits / 2) | 1;
  return values.mixed_below(two_to(bits)) | 3;
}

SharedModulus share(const mpz_class& modulus) {
  SharedModulus shared{};
  mpz_export(shared.value.limbs, nullptr, -1, sizeof(Limb), 0, 0, modulus.get_mpz_t());
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), modulus.get_mpz_t(), two_to(32).get_mpz_t());
  shared.negated_inverse = 0 - static_cast<Limb>(inverse.get_ui());
  return shared;
}

/// The first is all ones; the second, next to `bound`.
PerLane operands(TestValues& values, int bits, const mpz_class& bound) {
  PerLane numbers;
  for (mpz_class& number : numbers) number = values.mixed_below(bound);
  numbers[0] = (two_to(bits) - 1) % bound;
  numbers[1] = bound - 1;
  return numbers;
}

/// Checks the contract that `Cios`, `Sos` and `Fios` share. `make_group` runs in each lane.
template <class Multiplier, class MakeGroup>
void check_montgomery(int lanes, int seed, MakeGroup make_group) {
  constexpr int K = Multiplier::Value::kLimbs;
  CAPTURE(lanes, seed);
  TestValues values(seed);
  const int bits = 32 * K * lanes;
  const mpz_class m = odd_modulus(values, bits, seed);
  const PerLane any = operands(values, bits, two_to(bits));
  const PerLane reduced = operands(values, bits, m);

  PerLane squares, products, sums;
  host_warp::run([&](int lane) {
    const int number = lane / lanes;
    const int first = K * (lane % lanes);
    const Multiplier multiplier(make_group(), to_uint<K>(m, first));
    const Uint<K> a = to_uint<K>(any[number], first);
    const Uint<K> b = to_uint<K>(reduced[number], first);
    const Uint<K> product = multiplier.multiply(a, b);
    const mpz_class square = to_mpz(multiplier.square(a));
    const mpz_class sum = to_mpz(multiplier.add(product, b));
    squares[number] += square << 32 * first;
    products[number] += to_mpz(product) << 32 * first;
    sums[number] += sum << 32 * first;
  });

  for (int i = 0; i < kWarpLanes / lanes; ++i) {
    REQUIRE(((squares[i] << bits) - any[i] * any[i]) % m == 0);
    REQUIRE(((products[i] << bits) - any[i] * reduced[i]) % m == 0);
    REQUIRE(products[i] < m);
    REQUIRE(sums[i] == (products[i] + reduced[i]) % m);
  }
}

}  // namespace

TEMPLATE_TEST_CASE("Montgomery multipliers over any number of lanes equal GMP", "", Cios<12>, Cios<16>,
                   Sos<12>, Sos<16>, Sos<32>) {
  const int lanes = GENERATE(1, 2, 4, 8, 16);
  check_montgomery<TestType>(lanes, GENERATE(range(0, 24)), [=] { return Lanes(lanes); });
}

TEMPLATE_TEST_CASE("Montgomery multipliers in one lane equal GMP", "", Fios<8>, Fios<12>,
                   (Sos<32, OneLane>)) {
  check_montgomery<TestType>(1, GENERATE(range(0, 24)), [] { return OneLane{}; });
}

TEST_CASE("the radix and its square are right for a modulus of any length") {
  for (int bits = 1; bits <= 256; ++bits) {
    for (const mpz_class& m : {mpz_class(two_to(bits) - 1), mpz_class(two_to(bits - 1) | 1)}) {
      const Fios<8> fios(OneLane{}, to_uint<8>(m));
      REQUIRE(to_mpz(radix_of(fios, bits)) == two_to(256) % m);
      REQUIRE(to_mpz(radix_squared_of(fios, radix_of(fios, bits))) == two_to(512) % m);
    }
  }
}

TEST_CASE("digits in doubles are as wide as published") {
  CHECK(dpf_digit_bits(1024) == 23);
  CHECK(dpf_digit_bits(1536) == 22);
  CHECK(dpf_digit_bits(2048) == 22);
}

TEMPLATE_TEST_CASE_SIG("the floating-point multiplier takes and gives numbers below twice the modulus", "",
                       ((int Bits, int Count), Bits, Count), (1024, 4), (1024, 8), (1536, 4), (1536, 8),
                       (2048, 4), (2048, 8)) {
  using Multiplier = Dpf<Bits, Count>;
  constexpr int kLimbs = Bits / 32 + 4;
  const int seed = GENERATE(range(0, 24));
  CAPTURE(seed);
  TestValues values(seed);
  const mpz_class m = odd_modulus(values, Bits, seed);
  const PerLane a = operands(values, Bits, 2 * m);
  const PerLane b = operands(values, Bits, 2 * m);

  PerLane products, reduced;
  Limb room[kWarpLanes * Multiplier::kPerLane];
  host_warp::run([&](int lane) {
    const int number = lane / Count;
    const int rank = lane % Count;
    const Uint<kLimbs> limbs[] = {to_uint<kLimbs>(m), to_uint<kLimbs>(a[number]), to_uint<kLimbs>(b[number])};
    const Multiplier dpf({limbs[0].limbs, kLimbs});
    const auto digits =
        dpf.multiply(dpf.to_digits({limbs[1].limbs, kLimbs}), dpf.to_digits({limbs[2].limbs, kLimbs}));
    const mpz_class part = to_mpz(dpf.to_limbs(digits, room + (lane - rank) * Multiplier::kPerLane));
    reduced[number] += part << Bits / Count * rank;
    for (int i = 0; i < Multiplier::kPerLane; ++i) {
      products[number] += mpz_class(digits[i]) << Multiplier::kWidth * (rank * Multiplier::kPerLane + i);
    }
  });

  for (int i = 0; i < kWarpLanes / Count; ++i) {
    REQUIRE(((products[i] << Multiplier::kRadixBits) - a[i] * b[i]) % m == 0);
    REQUIRE(products[i] < 2 * m);
    REQUIRE(reduced[i] == products[i] % m);
  }
}

TEST_CASE("the wide tensor multiplier is congruent to GMP's product") {
  constexpr int K = WideTensor::kLimbs;
  constexpr int kBits = 32 * K * WideTensor::kLanes;
  const int seed = GENERATE(range(0, 24));
  CAPTURE(seed);
  TestValues values(seed);
  const mpz_class m = odd_modulus(values, kBits, seed);
  const SharedModulus shared = share(m);
  std::vector<Quad> matrix(WideTensor::kMatrixQuads);
  write_wide_fold_matrix(m, reinterpret_cast<Byte*>(matrix.data()));
  std::vector<Quad> memory(WideTensor::shared_bytes(kWarpLanes) / sizeof(Quad));
  const PerLane a = operands(values, kBits, two_to(kBits));
  const PerLane b = operands(values, kBits, two_to(kBits));

  PerLane squares, products;
  host_warp::run([&](int lane) {
    const Thread thread{
        .in_block = lane, .block_threads = kWarpLanes, .shared = reinterpret_cast<Byte*>(memory.data())};
    const WideTensor tensor(thread, shared, matrix.data());
    const int number = lane / WideTensor::kLanes;
    const int first = K * (lane % WideTensor::kLanes);
    const Uint<K> part = to_uint<K>(a[number], first);
    const mpz_class square = to_mpz(tensor.square(part));
    const mpz_class product = to_mpz(tensor.multiply(part, to_uint<K>(b[number], first)));
    squares[number] += square << 32 * first;
    products[number] += product << 32 * first;
  });

  for (int i = 0; i < kWarpLanes / WideTensor::kLanes; ++i) {
    REQUIRE(((squares[i] << WideTensor::kRadixBits) - a[i] * a[i]) % m == 0);
    REQUIRE(((products[i] << WideTensor::kRadixBits) - a[i] * b[i]) % m == 0);
  }
}

TEMPLATE_TEST_CASE("the tensor multiplier is congruent to GMP's product", "", Uint<32>, Uint<48>, Uint<64>) {
  constexpr int N = TestType::kLimbs;
  constexpr FoldLayout kLayout = Tensor<N>::kLayout;
  const int seed = GENERATE(range(0, 24));
  CAPTURE(seed);
  TestValues values(seed);
  const mpz_class m = odd_modulus(values, 32 * N, seed);
  const SharedModulus shared = share(m);
  std::vector<Quad> matrix(kLayout.matrix_quads());
  write_fold_matrix(kLayout, m, reinterpret_cast<Byte*>(matrix.data()));
  std::vector<Quad> memory(kLayout.shared_bytes(kWarpLanes) / sizeof(Quad));
  const PerLane a = operands(values, 32 * N, two_to(32 * N));
  const PerLane b = operands(values, 32 * N, two_to(32 * N));

  PerLane squares, products;
  host_warp::run([&](int lane) {
    const Thread thread{
        .in_block = lane, .block_threads = kWarpLanes, .shared = reinterpret_cast<Byte*>(memory.data())};
    const Tensor<N> tensor(thread, shared, matrix.data());
    squares[lane] = to_mpz(tensor.square(to_uint<N>(a[lane])));
    products[lane] = to_mpz(tensor.multiply(to_uint<N>(a[lane]), to_uint<N>(b[lane])));
  });

  for (int i = 0; i < kWarpLanes; ++i) {
    REQUIRE(((squares[i] << 32) - a[i] * a[i]) % m == 0);
    REQUIRE(((products[i] << 32) - a[i] * b[i]) % m == 0);
  }
}

}  // namespace gpucrypt::test
