#include <array>

#include "core/plumbing/support/test_values.hpp"
#include "kernels/ml_kem/key_checks.hpp"
#include "kernels/ml_kem/ntt.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::ml_kem {
namespace {

using Plain = std::array<int, kCoefficients>;

int modulo_q(std::int64_t x) { return static_cast<int>((x % kModulus + kModulus) % kModulus); }
int nearest_residue(std::int64_t x) { return modulo_q(x + kHalfModulus) - kHalfModulus; }

/// Room for a vector.
struct Room {
  Quad quads[Parameters::kMostRank * kPolynomialQuads] = {};

  Cells cells() { return {quads, 1, static_cast<int>(std::size(quads))}; }
};

void transform_plain(const Plain& plain, const Polynomial<Domain::ntt>& result) {
  Room own;
  for (int c = 0; c < kChunks; ++c) {
    Chunk<Domain::ring> chunk{};
    std::copy_n(&plain[std::size_t{kChunkSize} * c], kChunkSize, chunk.values);
    Polynomial<Domain::ring>{own.cells()}.set(c, chunk);
  }
  transform({own.cells()}, result);
}

TEST_CASE("a product with any constant is the nearest residue, up to the largest multiplicand") {
  int wrong = 0;
  for (int w = 0; w < kModulus; ++w) {
    for (int i = 0; i < 300; ++i) {
      for (const int a : {i * 11, kMostMultiplicand - i * 11, i * 11 - kMostMultiplicand})
        wrong += times(a, Factor::of(w)) != nearest_residue(std::int64_t{a} * w) ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("reducing keeps its bound for every residue, at zero and at both ends of its range") {
  for (const int start : {INT32_MIN + kModulus, -kModulus, INT32_MAX - 3 * kModulus}) {
    for (int x = start; x < start + 2 * kModulus; ++x) {
      CAPTURE(x);
      REQUIRE((std::abs(reduce(x)) <= kHalfModulus + 1 && least_residue(x) == modulo_q(x)));
    }
  }
}

TEMPLATE_TEST_CASE_SIG("compressing and decompressing equal the standard's formulas for every number", "",
                       ((int Bits), Bits), 1, 4, 5, 10, 11) {
  int wrong = 0;
  for (int x = -(1 << 18); x <= 1 << 18; ++x)
    wrong +=
        compress<Bits>(x) != ((modulo_q(x) << (Bits + 1)) + kModulus) / (2 * kModulus) % (1 << Bits) ? 1 : 0;
  for (int y = 0; y < 1 << Bits; ++y)
    wrong += decompress<Bits>(y) != (2 * kModulus * y + (1 << Bits)) / (2 << Bits) ? 1 : 0;
  CHECK(wrong == 0);
}

TEST_CASE(
    "an inner product through the transform equals the schoolbook's, also of the largest coefficients") {
  constexpr int kRank = Parameters::kMostRank;
  TestValues values(1);
  for (int round = 0; round < 30; ++round) {
    CAPTURE(round);
    const auto draw = [&](int& value) {
      const int uniform = static_cast<int>(values.index(2 * kModulus - 1)) - (kModulus - 1);
      value = round == 0       ? kModulus - 1
              : round % 2 == 0 ? uniform
              : uniform < 0    ? 1 - kModulus
                               : kModulus - 1;
    };
    Room left;
    Room right;
    std::array<std::int64_t, kCoefficients> expected{};
    for (int j = 0; j < kRank; ++j) {
      Plain a{};
      Plain b{};
      std::ranges::for_each(a, draw);
      std::ranges::for_each(b, draw);
      transform_plain(a, Vector{left.cells()}[j]);
      transform_plain(b, Vector{right.cells()}[j]);
      for (int i = 0; i < kCoefficients; ++i) {
        for (int k = 0; k < kCoefficients; ++k)
          expected[(i + k) % kCoefficients] += std::int64_t{a[i]} * (i + k < kCoefficients ? b[k] : -b[k]);
      }
    }
    Room own;
    const Polynomial<Domain::ring> product{own.cells()};
    multiply_back<kRank>({left.cells()}, {right.cells()}, product);
    for (int i = 0; i < kCoefficients; ++i)
      REQUIRE(product.chunk(i / kChunkSize)[i % kChunkSize] == nearest_residue(expected[i]));
  }
}

TEST_CASE("the modulus check takes q - 1 and refuses q, wherever it stands") {
  constexpr Parameters kSmallest{2};
  for (int place = 0; place < kSmallest.rank * kCoefficients; ++place) {
    for (const int value : {kModulus - 1, kModulus, 4095}) {
      CAPTURE(place, value);
      Room key;
      key.cells().put(encode<kWholeBits>([&](int i) { return i == place % kChunkSize ? value : 0; }),
                      place / kChunkSize);
      REQUIRE(is_sound_public_key(kSmallest, reinterpret_cast<const Byte*>(key.quads)) == (value < kModulus));
    }
  }
}

}  // namespace
}  // namespace gpucrypt::ml_kem
