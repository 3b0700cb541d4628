// The modular multipliers, run as a warp on the host.
#include <array>

#include "core/plans/fold_matrix.hpp"
#include "kernels/bignum/cios.hpp"
#include "kernels/bignum/tensor.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/numbers.hpp"

namespace gpucrypt::test {
namespace {

using PerLane = std::array<mpz_class, kWarpLanes>;

mpz_class two_to(int exponent) { return mpz_class(1) << exponent; }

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

}  // namespace

TEMPLATE_TEST_CASE("CIOS over any number of lanes equals GMP", "", Uint<12>, Uint<16>) {
  constexpr int K = TestType::kLimbs;
  const int lanes = GENERATE(1, 2, 4, 8, 16);
  const int seed = GENERATE(range(0, 24));
  CAPTURE(lanes, seed);
  TestValues values(seed);
  const int bits = 32 * K * lanes;
  const mpz_class m = odd_modulus(values, bits, seed);
  const SharedModulus shared = share(m);
  const PerLane any = operands(values, bits, two_to(bits));
  const PerLane reduced = operands(values, bits, m);

  PerLane squares, products, sums;
  host_warp::run([&](int lane) {
    const Cios<K> cios(Lanes(lanes), shared);
    const int number = lane / lanes;
    const int first = K * (lane % lanes);
    const Uint<K> a = to_uint<K>(any[number], first);
    const Uint<K> b = to_uint<K>(reduced[number], first);
    const Uint<K> product = cios.multiply(a, b);
    const mpz_class square = to_mpz(cios.square(a));
    const mpz_class sum = to_mpz(cios.add(product, b));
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
