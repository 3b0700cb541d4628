// ML-DSA's rounding and products, against the definitions of FIPS 204.
#include <random>

#include "kernels/ml_dsa/products.hpp"
#include "kernels/ml_dsa/rounding.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::ml_dsa {
namespace {

Parts defined_parts(const Parameters& set, Product value) {
  const int a = static_cast<int>((value + kModulus) % kModulus);
  const int step = 2 * set.half_step;
  const int low = a % step > set.half_step ? a % step - step : a % step;
  return a - low == kModulus - 1 ? Parts{0, low - 1} : Parts{(a - low) / step, low};
}

TEST_CASE("every coefficient is decomposed, and moved by a hint, as the standard says") {
  const Parameters& set = kSets[GENERATE(0, 1)];
  int wrong = 0;
  for (int a = 0; a < kModulus; ++a) {
    const auto [high, low] = defined_parts(set, a);
    const Parts got = decompose(set, a);
    const int moved = (high + (low > 0 ? 1 : set.steps - 1)) % set.steps;
    wrong +=
        got.high != high || got.low != low || use_hint(set, a, 0) != high || use_hint(set, a, 1) != moved;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a hint is made exactly where a coefficient leaves its step") {
  const Parameters& set = kSets[GENERATE(0, 1)];
  for (int high = 0; high < set.steps; ++high) {
    for (const int edge : {-set.half_step, 0, set.half_step}) {
      for (int low = edge - 2; low <= edge + 2; ++low) {
        CAPTURE(high, low);
        const bool has_left = defined_parts(set, Product{high} * 2 * set.half_step + low).high != high;
        CHECK(make_hint(set, low, high != 0 ? 1 : 0) == (has_left ? 1 : 0));
      }
    }
  }
}

TEST_CASE("a split keeps the upper end of its low part, and a margin neither end") {
  CHECK(split_at(kLowKeyBits, 4096).low == 4096);
  CHECK(split_at(kLowKeyBits, 4097).low == -4095);
  CHECK(split_at(kLowKeyBits, kModulus - 1).high == 1023);
  for (int a = -8; a <= 8; ++a) CHECK((margin(a, 7) < 0) == (std::abs(a) >= 7));
}

/// Eight times a b, as the longest row has it.
template <class Team>
void multiply_in(const Team& team, const Polynomial& a, const Polynomial& b, Polynomial* row,
                 Polynomial& result) {
  const auto share = [&](const Polynomial& whole) {
    return share_of(team, [&](int j) { return whole[team.member() + j * Team::kMembers]; });
  };
  for (int column = 0; column <= kMostColumns; ++column) {
    auto entry = transformed(team, share(a));
    for (Coefficient& value : entry.values) value %= column < kMostColumns ? kModulus : 11 * kModulus;
    team.store(entry, row[column]);
    team.store(transformed(team, share(b)), team.space.vector[column]);
  }
  const auto product = row_product(team, row, kMostColumns + 1);
  for (int j = 0; j < Team::kShare; ++j) result[team.member() + j * Team::kMembers] = product[j];
}

TEST_CASE("both teams multiply modulo x^256 + 1, also at the ends of the range") {
  const int kind = GENERATE(range(0, 9));
  std::mt19937 engine(kind);
  const auto make = [&](int how) {
    Polynomial made;
    for (Coefficient& value : made.values) {
      const int sign = how == 0 || engine() % 2 == 0 ? 1 : -1;
      value = sign * (how == 2 ? static_cast<int>(engine() % kModulus) : kModulus - 1);
    }
    return made;
  };
  const Polynomial a = make(kind / 3);
  const Polynomial b = make(kind % 3);
  std::vector<Coefficient> expected;
  for (int k = 0; k < kDegree; ++k) {
    Product sum = 0;
    for (int i = 0; i < kDegree; ++i) sum += Product{a[i]} * (i <= k ? b[k - i] : -b[kDegree + k - i]);
    expected.push_back(static_cast<Coefficient>((sum % kModulus + kModulus) * (kMostColumns + 1) % kModulus));
  }

  Workspace space;
  Polynomial row[kMostColumns + 1];
  Polynomial alone{};
  Polynomial in_warp{};
  multiply_in(Alone{space}, a, b, row, alone);
  host_warp::run([&](int /*lane*/) { multiply_in(Warp{space}, a, b, row, in_warp); });
  CHECK(std::ranges::equal(alone.values, expected));
  CHECK(std::ranges::equal(in_warp.values, expected));
}

}  // namespace
}  // namespace gpucrypt::ml_dsa
