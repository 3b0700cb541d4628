// The placement study's problem and cases.
#include <fmt/format.h>

#include "core/engine/constants.hpp"
#include "core/families/points/curve_numbers.hpp"
#include "core/parameters/curves/group_law.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "core/tools/bench/study/study.hpp"
#include "kernels/study/placement.hpp"

namespace gpucrypt {
namespace {

struct Chain {
  std::string_view name;
  Chained chained;
  int rounds;  ///< Enough that loading and storing an item count for little.
};

constexpr Chain kChains[] = {{"modular add", Chained::add, 4096},
                             {"modular multiply", Chained::multiply, 1024},
                             {"point add", Chained::point_add, 128},
                             {"point double", Chained::point_double, 128}};

/// Double-and-add starts from the point, as if the scalar's top bit were set.
constexpr Chain kScalarChains[] = {{"scalar multiply by double-and-add", Chained::double_and_add, 224 - 1},
                                   {"scalar multiply by w-NAF", Chained::wnaf, 224}};

/// A point under the affine group law, and beside it the Z that the kernel's formulas give.
struct TracedPoint {
  const Curve& curve;
  AffinePoint point;
  Integer z = 1;

  void twice() {
    z = 2 * point.y * z * z * z * z % curve.p;
    point = add_points(curve, point, point).value_or(point);
  }

  void add(const AffinePoint& addend) {
    z = residue((addend.x - point.x) * z * z * z, curve.p);
    point = add_points(curve, point, addend).value_or(point);
  }
};

/// A digit for each bit, from the lowest up to the last that is not zero.
std::vector<int> wnaf_of(Integer scalar) {
  constexpr int kWindow = 1 << kPlacedWnafWidth;
  std::vector<int> digits;
  for (; scalar != 0; scalar = (scalar - digits.back()) / 2) {
    const int low = static_cast<int>(mpz_fdiv_ui(scalar.get_mpz_t(), kWindow));
    digits.push_back(low % 2 == 0 ? 0 : low < kWindow / 2 ? low : low - kWindow);
  }
  return digits;
}

/// Any two points lie on some curve, and any one on a curve with a = -3, so inputs need no particular curve.
class ChainProblem final : public StudyProblem {
 public:
  ChainProblem(int bits, const Chain& chain)
      : StudyProblem("placement", (1 + 2 * kPlacedMultiples) * bytes_for(bits), 3 * bytes_for(bits)),
        bits_(bits),
        chain_(chain) {
    const Integer start = 3 * power_of_two(bits - 2);
    mpz_nextprime(curve_.p.get_mpz_t(), start.get_mpz_t());
    curve_.a = curve_.p - 3;
  }

  const Integer& prime() const { return curve_.p; }

  /// Has no edge cases, since the kernel's formulas do not take them.
  void make_test_input(TestValues& values, bool /*edge_cases*/, ByteSpan input) const override {
    to_little_endian(values.uniform_below(prime()), part(input, 0));
    const auto random_point = [&] {
      return AffinePoint{values.uniform_below(prime()), values.uniform_below(prime())};
    };
    const AffinePoint first = random_point();
    for (int i = 0; i < kPlacedMultiples; ++i) {
      AffinePoint point = first;
      if (chain_.chained == Chained::wnaf) {
        point = multiply_point(curve_, 2 * i + 1, first).value_or(first);
      } else if (i > 0 && chain_.chained != Chained::double_and_add) {
        point = random_point();
      }
      put(point.x, part(input, 1 + 2 * i));
      put(point.y, part(input, 2 + 2 * i));
    }
  }

  void solve(ByteView input, ByteSpan output) const override {
    const Integer over_r = inverse(power_of_two(bits_), prime());
    const auto coordinate = [&](int i) -> Integer {
      return from_little_endian(part(input, i)) * over_r % prime();
    };
    const Integer scalar = from_little_endian(part(input, 0));
    const AffinePoint first{coordinate(1), coordinate(2)};
    const auto [curve, point, z] = chain_.chained == Chained::wnaf
                                       ? by_wnaf(scalar, first)
                                       : by_rounds(scalar, first, {coordinate(3), coordinate(4)});
    put(point.x * z * z, part(output, 0));
    put(point.y * z * z * z, part(output, 1));
    put(z, part(output, 2));
  }

 private:
  static std::size_t bytes_for(int bits) { return round_up<std::size_t>(bits / 8, sizeof(Quad)); }

  template <class Bytes>
  Bytes part(Bytes bytes, std::size_t index) const {
    return bytes.subspan(index * bytes_for(bits_), bytes_for(bits_));
  }

  void put(const Integer& coordinate, ByteSpan bytes) const {
    to_little_endian((coordinate << bits_) % prime(), bytes);
  }

  TracedPoint by_rounds(const Integer& scalar, const AffinePoint& first, const AffinePoint& addend) const {
    TracedPoint sum{curve_, first};
    const Chained chained = chain_.chained;
    const bool multiplies = chained == Chained::double_and_add;
    for (int bit = chain_.rounds - 1; bit >= 0; --bit) {
      if (chained == Chained::add) sum.point.x = (sum.point.x + first.y) % prime();
      if (chained == Chained::multiply) sum.point.x = sum.point.x * first.y % prime();
      if (chained == Chained::point_double || multiplies) sum.twice();
      if (chained == Chained::point_add || (multiplies && mpz_tstbit(scalar.get_mpz_t(), bit) != 0))
        sum.add(addend);
    }
    return sum;
  }

  TracedPoint by_wnaf(const Integer& scalar, const AffinePoint& base) const {
    const auto multiple = [&](int digit) {
      AffinePoint point = multiply_point(curve_, std::abs(digit), base).value_or(base);
      if (digit < 0) point.y = prime() - point.y;
      return point;
    };
    const std::vector<int> digits = wnaf_of(scalar);
    TracedPoint sum{curve_, multiple(digits.back())};
    for (auto digit = digits.rbegin() + 1; digit != digits.rend(); ++digit) {
      sum.twice();
      if (*digit != 0) sum.add(multiple(*digit));
    }
    return sum;
  }

  int bits_;
  Chain chain_;
  Curve curve_{.form = Curve::Form::weierstrass};
};

template <int N, Placement kPlace>
Plan plan_chain(const Problem& problem, const Chain& chain) {
  using Stage = PlacedChain<N, kPlace>;
  Plan plan{.program = {.steps = {make_step(Stage{chain.chained, chain.rounds},
                                            {.shared_bytes = Stage::kSharedBytes})},
                        .scratch_bytes = Stage::kDigitQuads * sizeof(Quad)}};
  emplace_constants<MontgomeryConstants<N>>(plan.constants) =
      MontgomeryConstants<N>(to_uint<N>(static_cast<const ChainProblem&>(problem).prime()));
  return plan;
}

template <int N>
void add_cases(const Chain& chain, std::vector<Case>& cases) {
  constexpr int kBits = N * kLimbBits;
  struct Choice {
    std::string_view name;
    Plan (*plan)(const Problem&, const Chain&);
    double published_seconds;  ///< For a multiplication of 256 bits.
  };
  constexpr Choice kChoices[] = {{"registers", plan_chain<N, Placement::registers>, 81e-9},
                                 {"shared memory", plan_chain<N, Placement::shared>, 80e-9},
                                 {"local memory", plan_chain<N, Placement::local>, 214e-9}};

  const bool is_one_operation = chain.chained == Chained::double_and_add || chain.chained == Chained::wnaf;
  for (const Choice& choice : kChoices) {
    Case& one = cases.emplace_back(
        Case{.kernel = study_kernel(
                 [chain] { return std::make_unique<ChainProblem>(N * kLimbBits, chain); },
                 [chain, plan = choice.plan](const Problem& problem) { return plan(problem, chain); }),
             .name = fmt::format("{}-bit {}", kBits, chain.name),
             .setting = std::string(choice.name),
             .operations_per_item = is_one_operation ? 1 : chain.rounds});
    if (kBits == 256 && chain.chained == Chained::multiply) one.published = 1 / choice.published_seconds;
    if (chain.chained == Chained::wnaf) one.published = 1972;
  }
}

}  // namespace

std::vector<Case> placement_cases() {
  std::vector<Case> cases;
  for (const Chain& chain : kChains) {
    for (const auto add : {add_cases<5>, add_cases<6>, add_cases<7>, add_cases<8>, add_cases<12>})
      add(chain, cases);
  }
  for (const Chain& chain : kScalarChains) add_cases<7>(chain, cases);
  return cases;
}

}  // namespace gpucrypt
