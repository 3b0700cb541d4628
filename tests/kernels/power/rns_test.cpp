// The multiplier in residues, run as a warp on the host, with its contracts on.
#include <array>

#include "core/families/integers/rns_system.cpp"
#include "kernels/rns/power.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/numbers.hpp"

namespace gpucrypt::test {
namespace {

using Numbers = std::array<mpz_class, matrix::kRows>;

constexpr Limb kMostResidue = (1U << 31) - 1;

mpz_class inverse_of(const mpz_class& value, const mpz_class& modulus) {
  mpz_class inverse;
  REQUIRE(mpz_invert(inverse.get_mpz_t(), value.get_mpz_t(), modulus.get_mpz_t()) != 0);
  return inverse;
}

/// One modulus in one size class, and a warp's numbers as GMP sees them.
template <class Size>
class Bench {
 public:
  using Multiplier = typename RnsPower<Size>::Multiplier;
  using Warp = std::array<typename Multiplier::Value, kWarpLanes>;

  static constexpr RnsLayout kLayout = Multiplier::layout();

  static const RnsSystem& system() {
    static const RnsSystem made(kLayout);
    return made;
  }

  /// The longest, the shortest, or one that is barely of full length or random.
  explicit Bench(int kind) : values(kind), constants_(kLayout.quads()) {
    const mpz_class moduli[] = {two_to(Size::kBits) - 1, 1, two_to(Size::kBits - 1) + 1,
                                values.uniform_bits(Size::kBits) | 1};
    p = moduli[kind];
    system().write_constants(p, reinterpret_cast<Byte*>(constants_.data()));
  }

  TestValues values;
  mpz_class p;

  template <class Body>
  void run(Body body) const {
    Quad shared[kLayout.moduli_quads()];
    host_warp::run([&](int lane) {
      const Thread thread{
          .in_block = lane, .block_threads = kWarpLanes, .shared = reinterpret_cast<Byte*>(shared)};
      body(Multiplier(thread, constants_.data()), lane);
    });
  }

  static Limb& residue(Warp& warp, int number, RnsBase base, int i) {
    return warp[number % 8 * 4 + i % 4][Multiplier::index(base, i / 4, number / 8)];
  }

  /// Each residue is the largest that is congruent and below 2^31.
  static Warp encode(const Numbers& numbers) {
    Warp warp{};
    for (const RnsBase base : {kBaseM, kBaseN}) {
      for (int i = 0; i < kLayout.residues(); ++i) {
        const Limb c = system().moduli(base)[i];
        const mpz_class factor = scale(base, c);
        for (int number = 0; number < matrix::kRows; ++number) {
          const Limb least = mpz_class(numbers[number] * factor % c).get_ui();
          residue(warp, number, base, i) = least + (kMostResidue - least) / c * c;
        }
      }
    }
    return warp;
  }

  static mpz_class decode(Warp& warp, int number, RnsBase base) {
    mpz_class sum;
    for (int i = 0; i < kLayout.residues(); ++i) {
      const Limb c = system().moduli(base)[i];
      const mpz_class others = system().product(base) / c;
      sum += residue(warp, number, base, i) * inverse_of(others * scale(base, c), c) * others;
    }
    return sum % system().product(base);
  }

  /// The most that one half of the entries for a residue can add up to.
  DoubleLimb worst_sum(RnsBase base, int residue, int half) const {
    const auto* bytes = reinterpret_cast<const Byte*>(constants_.data());
    DoubleLimb sum = 0;
    for (int k = 0; k < kLayout.depth(); ++k) {
      const int entry = bytes[kLayout.offset(base, k, residue, 2 * half)] +
                        256 * bytes[kLayout.offset(base, k, residue, 2 * half + 1)];
      sum += static_cast<DoubleLimb>(entry) * (kMostResidue >> 8 * (k % 4) & 0xFF);
    }
    return sum;
  }

  /// Both ends of the range, and mixed numbers between them.
  Numbers below(const mpz_class& bound) {
    Numbers numbers{0, 1, bound - 1};
    for (int i = 3; i < matrix::kRows; ++i) numbers[i] = values.mixed_below(bound);
    return numbers;
  }

 private:
  static mpz_class scale(RnsBase base, Limb c) {
    if (base == kBaseM) return c - inverse_of(system().product(kBaseN), c);
    return two_to(32) * inverse_of(system().product(kBaseM), c);
  }

  std::vector<Quad> constants_;
};

}  // namespace

#define GC_RNS_SIZES Rns1024, Rns1536, Rns2048, Rns3072, Rns4096

TEMPLATE_TEST_CASE("no residues below 2^31 can overflow a sum of the matrices", "", GC_RNS_SIZES) {
  using Of = Bench<TestType>;
  const Of bench(GENERATE(range(0, 4)));
  constexpr int kStep = Of::kLayout.step_bits();
  for (int i = 0; i < Of::kLayout.residues(); ++i) {
    CAPTURE(i);
    REQUIRE(bench.worst_sum(kBaseM, i, 0) < 1ULL << 32);
    REQUIRE(bench.worst_sum(kBaseN, i, 0) < 1ULL << 32);
    const DoubleLimb alpha = Of::kLayout.byte_sum();
    REQUIRE((bench.worst_sum(kBaseM, i, 0) >> kStep) + bench.worst_sum(kBaseM, i, 1) + alpha +
                Of::system().moduli(kBaseM)[i] <
            kMostResidue);
    REQUIRE((1 << 30) + bench.worst_sum(kBaseN, i, 1) + Of::system().moduli(kBaseN)[i] < kMostResidue);
  }
}

TEMPLATE_TEST_CASE("the extension to base M is exact from 0 to N / 2, with the largest bytes too", "",
                   GC_RNS_SIZES) {
  using Of = Bench<TestType>;
  Of bench(0);
  const mpz_class half = Of::system().product(kBaseN) / 2;
  typename Of::Warp warp = Of::encode(bench.below(half));
  constexpr int kFullest = 5;
  for (int i = 0; i < Of::kLayout.residues(); ++i) Of::residue(warp, kFullest, kBaseN, i) = kMostResidue;
  while (Of::decode(warp, kFullest, kBaseN) >= half) --Of::residue(warp, kFullest, kBaseN, 0);

  for (int number = 0; number < matrix::kRows; ++number) Of::residue(warp, number, kBaseM, 1) = 0;
  bench.run([&](const auto& rns, int lane) { rns.extend(warp[lane]); });
  for (int number = 0; number < matrix::kRows; ++number)
    REQUIRE(Of::decode(warp, number, kBaseM) ==
            Of::decode(warp, number, kBaseN) % Of::system().product(kBaseM));
}

TEMPLATE_TEST_CASE("products in residues equal GMP's and stay below the bound", "", GC_RNS_SIZES) {
  using Of = Bench<TestType>;
  Of bench(GENERATE(range(0, 4)));
  const mpz_class bound = Of::system().bound();
  const Numbers x = bench.below(bound);
  Numbers y = bench.below(bound);
  y[0] = y[1] = y[2];
  typename Of::Warp products = Of::encode(x);
  const typename Of::Warp factors = Of::encode(y);
  bench.run([&](const auto& rns, int lane) {
    products[lane] =
        rns.multiply(products[lane], [&](int quad) { return slice<4>(factors[lane], 4 * quad); });
  });
  for (int i = 0; i < matrix::kRows; ++i) {
    const mpz_class product = Of::decode(products, i, kBaseN);
    REQUIRE(product < bound);
    REQUIRE(Of::decode(products, i, kBaseM) == product);
    REQUIRE((product * Of::system().product(kBaseM) - x[i] * y[i]) % bench.p == 0);
  }
}

TEMPLATE_TEST_CASE("numbers enter residues as they are, and leave them reduced", "", GC_RNS_SIZES) {
  using Of = Bench<TestType>;
  constexpr int kLimbs = Of::kLayout.limbs();
  Of bench(GENERATE(range(0, 4)));
  const Numbers entering = bench.below(two_to(TestType::kBits));
  const Numbers leaving = bench.below(Of::system().bound());
  SharedModulus p{.negated_inverse = negated_inverse_of(to_uint<1>(bench.p)[0])};
  store(as_quads(p.value.limbs), to_uint<kLimbs>(bench.p));

  typename Of::Warp entered;
  const typename Of::Warp held = Of::encode(leaving);
  Numbers left;
  bench.run([&](const auto& rns, int lane) {
    Quad limbs[2][kLimbs / 4];
    for (int row = 0; row < 2; ++row) store(limbs[row], to_uint<kLimbs>(entering[lane / 4 + 8 * row]));
    entered[lane] = rns.enter([&](int row) { return limbs[row]; });
    for (int row = 0; row < 2; ++row) {
      const mpz_class part = to_mpz(rns.leave([&](int i) { return held[lane][i]; }, row, p));
      left[lane / 4 + 8 * row] += part << TestType::kBits / 4 * (lane % 4);
    }
  });
  for (int i = 0; i < matrix::kRows; ++i) {
    REQUIRE(Of::decode(entered, i, kBaseM) == entering[i]);
    REQUIRE(Of::decode(entered, i, kBaseN) == entering[i]);
    REQUIRE(left[i] == leaving[i] % bench.p);
  }
}

TEMPLATE_TEST_CASE("products of two digits are right modulo the square, and stay below the bound", "",
                   GC_RNS_SIZES) {
  using Of = Bench<Squared<TestType>>;
  Of bench(GENERATE(0, 3));
  const mpz_class bound = Of::system().bound();
  Numbers x = bench.below(bound);
  Numbers y = bench.below(bound);
  x[10] = y[10] = x[2];  // both digits of both factors at their largest
  typename Of::Warp products = Of::encode(x);
  const typename Of::Warp factors = Of::encode(y);
  bench.run([&](const auto& rns, int lane) {
    products[lane] =
        rns.multiply(products[lane], [&](int quad) { return slice<4>(factors[lane], 4 * quad); });
  });
  Numbers digits;
  for (int i = 0; i < matrix::kRows; ++i) {
    digits[i] = Of::decode(products, i, kBaseN);
    REQUIRE(digits[i] < bound);
    REQUIRE(Of::decode(products, i, kBaseM) == digits[i]);
  }
  for (int i = 0; i < 8; ++i) {
    const auto number = [&](const Numbers& of) { return mpz_class(of[i] - of[i + 8] * bench.p); };
    REQUIRE((number(digits) * Of::system().product(kBaseM) - number(x) * number(y)) % (bench.p * bench.p) ==
            0);
  }
}

TEST_CASE("a layout with too few slots is refused") {
  CHECK_THROWS_AS(RnsSystem({.bits = 1024, .slots = 8}), std::logic_error);
}

}  // namespace gpucrypt::test
