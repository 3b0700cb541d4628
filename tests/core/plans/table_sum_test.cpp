// Sums from large tables, where the quick additions meet equal and opposite points.
#include "core/engine/executor.hpp"
#include "core/families/points/curve_suites.hpp"
#include "core/families/signatures/ecdsa/plans.hpp"
#include "core/parameters/curves/group_law.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "kernels/signature/known_key.hpp"
#include "tests/support/gpu.hpp"

namespace gpucrypt::test {
namespace {

/// From u and v to u G + v G, so that both tables have the same entries.
struct TwoMultiples final : Problem {
  TwoMultiples() : Problem("two multiples", "test", 64, 64) {}
  void make_test_input(TestValues& /*values*/, bool /*edge_cases*/, ByteSpan /*input*/) const override {}
};

Plan plan_two_multiples(const Curve& curve, int width) {
  SignatureProgram program(curve, {best_suite(curve).kernels(), Algorithm::table, width});
  const Place order = program.add_struct(program.order_constants<8>());
  const Place zero = program.add_number(0);
  const Weights weights = program.allocate_weights();
  const auto copy = [&](std::size_t offset, const Place& to) {
    program.add_step(
        make_step(FoldKey<8>{order, zero, {place_in(Place::Area::input, offset, 32), zero}, zero, to}));
  };
  copy(0, weights.of_generator);
  copy(32, weights.of_key);
  const int bits = bit_length(curve.order);
  return program.finish(program.table_sum_vartime({weights.of_generator, bits}, curve.generator,
                                                  {weights.of_key, bits}, curve.generator, width),
                        TwoMultiples());
}

}  // namespace

TEST_CASE("a sum from tables is right for digits that are zero, double the sum or cancel it") {
  const Curve& curve = named_curve(GENERATE("P-256", "secp256k1", "Ed25519"));
  const Integer& n = curve.order;
  const TwoMultiples problem;
  const std::vector<Kernel> rows = {
      {.task = problem.task(),
       .algorithm = Algorithm::table,
       .fits = [](const Problem&) { return true; },
       .plan = [&](const Problem&, const Tuning&) { return plan_two_multiples(curve, 8); }}};
  const std::vector<Integer> scalars = {
      0, 1, 5, 128, 251, 256, 512 + 256, n - 1, n - 5, n / 2, TestValues(1).uniform_below(n)};

  for (Gpu* gpu : test_devices()) {
    Group group{.problem = &problem};
    for (const Integer& u : scalars) {
      for (const Integer& v : scalars) to_little_endian(u + (v << 256), group.add());
    }
    KernelSet kernels(Selector(rows, {}, Secrecy::none));
    Meters meters;
    Executor(kernels, meters).run(group, gpu);
    for (std::size_t item = 0; item < group.size(); ++item) {
      CAPTURE(curve.name, gpu, item);
      const Integer sum = scalars[item / scalars.size()] + scalars[item % scalars.size()];
      const MaybePoint expected = multiply_point(curve, sum % n, curve.generator);
      CHECK(group.statuses[item] == (expected ? Status::ok : point_status::at_infinity));
      if (expected) CHECK(from_little_endian(group.output(item)) == expected->x + (expected->y << 256));
    }
  }
}

}  // namespace gpucrypt::test
