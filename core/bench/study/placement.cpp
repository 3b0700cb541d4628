// The placement study's problem and cases.
#include <fmt/format.h>

#include "core/bench/study/study.hpp"
#include "core/curves/group_law.hpp"
#include "core/engine/constants.hpp"
#include "core/points/curve_numbers.hpp"
#include "core/support/test_values.hpp"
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

/// The scalar's top bit is the point that the chain starts from.
constexpr Chain kScalarChain{"scalar multiply", Chained::scalar_multiply, 224 - 1};

/// Any two points lie on some curve, and any one on a curve with a = -3, so inputs need no particular curve.
class ChainProblem final : public StudyProblem {
 public:
  ChainProblem(int bits, const Chain& chain)
      : StudyProblem("placement", 5 * bytes_for(bits), 3 * bytes_for(bits)), bits_(bits), chain_(chain) {
    const Integer start = 3 * power_of_two(bits - 2);
    mpz_nextprime(curve_.p.get_mpz_t(), start.get_mpz_t());
    curve_.a = curve_.p - 3;
  }

  const Integer& prime() const { return curve_.p; }

  /// Has no edge cases, since the kernel's formulas do not take them.
  void make_test_input(TestValues& values, bool /*edge_cases*/, ByteSpan input) const override {
    std::array<Integer, 5> numbers;
    for (Integer& number : numbers) number = values.uniform_below(prime());
    if (chain_.chained == Chained::scalar_multiply) std::copy_n(&numbers[0], 2, &numbers[2]);
    for (std::size_t i = 0; i < numbers.size(); ++i) to_little_endian(numbers[i], part(input, i));
  }

  /// Follows the affine group law, and beside it the Z that the kernel's formulas give.
  void solve(ByteView input, ByteSpan output) const override {
    const Integer& p = prime();
    const Integer over_r = inverse(power_of_two(bits_), p);
    const auto coordinate = [&](int i) -> Integer { return from_little_endian(part(input, i)) * over_r % p; };
    AffinePoint point{coordinate(0), coordinate(1)};
    const AffinePoint addend{coordinate(2), coordinate(3)};
    const Integer scalar = from_little_endian(part(input, 4));
    Integer z = 1;

    const Chained chained = chain_.chained;
    for (int bit = chain_.rounds - 1; bit >= 0; --bit) {
      const bool multiplies = chained == Chained::scalar_multiply;
      if (chained == Chained::add) point.x = (point.x + point.y) % p;
      if (chained == Chained::multiply) point.x = point.x * point.y % p;
      if (chained == Chained::point_double || multiplies) {
        z = 2 * point.y * z * z * z * z % p;
        point = add_points(curve_, point, point).value_or(point);
      }
      if (chained == Chained::point_add || (multiplies && mpz_tstbit(scalar.get_mpz_t(), bit) != 0)) {
        z = residue((addend.x - point.x) * z * z * z, p);
        point = add_points(curve_, point, addend).value_or(point);
      }
    }

    const Integer jacobian[] = {point.x * z * z, point.y * z * z * z, z};
    for (int i = 0; i < 3; ++i) to_little_endian((jacobian[i] << bits_) % p, part(output, i));
  }

 private:
  static std::size_t bytes_for(int bits) { return round_up<std::size_t>(bits / 8, sizeof(Quad)); }

  template <class Bytes>
  Bytes part(Bytes bytes, std::size_t index) const {
    return bytes.subspan(index * bytes_for(bits_), bytes_for(bits_));
  }

  int bits_;
  Chain chain_;
  Curve curve_{.form = Curve::Form::weierstrass};
};

template <int N, Placement kPlace>
Plan plan_chain(const Problem& problem, const Chain& chain) {
  using Stage = PlacedChain<N, kPlace>;
  Plan plan{.program = {.steps = {make_step(Stage{chain.chained, chain.rounds},
                                            {.shared_bytes = Stage::kSharedBytes})}}};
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

  const bool is_one_operation = chain.chained == Chained::scalar_multiply;
  for (const Choice& choice : kChoices) {
    Case& one = cases.emplace_back(
        Case{.kernel = study_kernel(
                 [chain] { return std::make_unique<ChainProblem>(N * kLimbBits, chain); },
                 [chain, plan = choice.plan](const Problem& problem) { return plan(problem, chain); }),
             .name = fmt::format("{}-bit {}", kBits, chain.name),
             .setting = std::string(choice.name),
             .operations_per_item = is_one_operation ? 1 : chain.rounds});
    if (kBits == 256 && chain.chained == Chained::multiply) one.published = 1 / choice.published_seconds;
    if (is_one_operation) one.published = 1972;
  }
}

}  // namespace

std::vector<Case> placement_cases() {
  std::vector<Case> cases;
  for (const Chain& chain : kChains) {
    for (const auto add : {add_cases<5>, add_cases<6>, add_cases<7>, add_cases<8>, add_cases<12>})
      add(chain, cases);
  }
  add_cases<7>(kScalarChain, cases);
  return cases;
}

}  // namespace gpucrypt
