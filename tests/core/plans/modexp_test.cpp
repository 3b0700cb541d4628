// What is particular to `modexp` in a residue number system.
#include "core/families/integers/modexp_problem.hpp"
#include "core/families/integers/shared_power.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "core/tools/bench/filter.hpp"
#include "core/tools/bench/trial.hpp"
#include "tests/support/gpu.hpp"

namespace gpucrypt::test {
namespace {

ModexpProblem sharing(const Integer& modulus, int exponent_bits) {
  return {{.bits = {1024, exponent_bits, 1024}, .own = {true, true, false}, .even = modulus % 2 == 0},
          {.modulus = modulus}};
}

const Kernel& short_rns_row() { return *own_kernels_matching("modexp rns").front(); }

}  // namespace

TEST_CASE("each number of each block gets its own digits in residues, at every window") {
  const int window = GENERATE(range(1, PowerMethod::kMaxRnsWindow + 1));
  // So many digits that blocks fill their slots at different ones.
  const ModexpProblem problem = sharing(TestValues(window).uniform_bits(1024) | 1, 67 * window);
  const Reference reference(problem, 19, window, true, 1);
  for (Gpu* gpu : test_devices()) {
    CAPTURE(window, gpu);
    CHECK(Trial(short_rns_row(), problem, {.window = window}, gpu)
              .run(reference, gpu != nullptr ? 5000 : 50)
              .wrong == 0);
  }
}

TEST_CASE("a modulus that shares a factor with the base of residues is left to another multiplier") {
  const Integer base = PowerMethod::rns(1024).radix;
  Integer prime = (1 << 30) - 1;
  while (base % prime != 0) prime -= 1 << 16;
  CHECK_FALSE(short_rns_row().fits(sharing(prime * 15, 8)));
  CHECK(short_rns_row().fits(sharing((prime + 2) * 15, 8)));
}

}  // namespace gpucrypt::test
