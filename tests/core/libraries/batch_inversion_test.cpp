#include "core/parameters/curves/batch_inversion.hpp"

#include <algorithm>

#include "core/parameters/curves/curve.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

TEST_CASE("a batch inversion gives GMP's inverses, and fails if a value is zero") {
  const Curve& curve = named_curve(GENERATE("P-192", "P-224", "P-256", "P-384", "P-521", "brainpoolP256r1"));
  const Integer& prime = GENERATE(true, false) ? curve.p : curve.order;
  CAPTURE(curve.name, prime);

  TestValues random(1);
  std::vector<Integer> numbers = {prime - 1, prime - 1, 1, 2, prime / 2, power_of_two(64), prime - 2};
  while (numbers.size() < 64) numbers.emplace_back(1 + random.mixed_below(prime - 1));
  std::vector<SecretScalar> values(numbers.size());
  std::ranges::transform(numbers, values.begin(), SecretScalar::of);

  BatchInversion inversion(prime);
  std::vector<SecretScalar> inverses;
  for (const std::size_t count : {64, 1, 2, 9}) {
    REQUIRE(inversion.invert({values.data(), count}, inverses));
    REQUIRE(inverses.size() == count);
    for (std::size_t i = 0; i < count; ++i)
      CHECK(from_little_endian(inverses[i].little_endian(sizeof(SecretScalar))) ==
            inverse(numbers[i], prime));
  }

  values[5] = {};
  CHECK_FALSE(inversion.invert(values, inverses));
}

}  // namespace
}  // namespace gpucrypt
