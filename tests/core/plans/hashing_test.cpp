// Runs the kernels that hash to curves, and those with one scalar for the job, against the libraries.
#include "core/families/catalog.hpp"
#include "core/families/hash_to_curve/hash_problem.hpp"
#include "core/tools/bench/trial.hpp"
#include "tests/support/gpu.hpp"

namespace gpucrypt::test {
namespace {

void check_every_row(const Problem& problem, std::size_t count) {
  const Reference expected(problem, count, count, true, 1);
  int rows = 0;
  for (const Kernel& kernel : registry()) {
    if (kernel.is_library() || kernel.task != problem.task() || !kernel.fits(problem)) continue;
    ++rows;
    for (Gpu* gpu : test_devices()) {
      CAPTURE(problem.name(), name_of(kernel.algorithm), name_of(kernel.arith), gpu);
      REQUIRE(Trial(kernel, problem, {}, gpu).run(expected, count).wrong == 0);
    }
  }
  REQUIRE(rows > 0);
}

std::vector<ScalarSource> exceptional_job_scalars(const Curve& curve) {
  std::vector<ScalarSource> sources;
  for (const Integer& scalar :
       std::initializer_list<Integer>{0, 1, curve.order - 1, curve.order, curve.order + 2,
                                      power_of_two(256) - 1, power_of_two(1024) - 1}) {
    sources.push_back(ScalarSource::of_job(curve, scalar));
  }
  return sources;
}

}  // namespace

TEST_CASE("every suite hashes messages of every size class, with a scalar each and without") {
  for (const HashSuite& suite : hash_suites()) {
    const Expander expander(suite, as_bytes("a test"));
    for (const std::size_t capacity : HashToCurveProblem::kCapacities)
      check_every_row(HashToCurveProblem(expander, {}, capacity), 40);
    check_every_row(HashToCurveProblem(expander, ScalarSource::of_each_item(suite.curve())), 12);
  }
}

TEST_CASE("a DST may end anywhere in a block") {
  for (const std::string_view name : {"P256_XMD:SHA-256_SSWU_RO_", "ristretto255_XMD:SHA-512_R255MAP_RO_"}) {
    for (const std::size_t size : {1, 2, 3, 4, 21, 22, 30, 31, 45, 46, 62, 63, 254, 255, 256}) {
      CAPTURE(size);
      check_every_row(HashToCurveProblem(Expander(named_hash_suite(name), std::vector<Byte>(size, 0xA5)), {}),
                      6);
    }
  }
}

TEST_CASE("the job's scalar may be exceptional or long") {
  for (const std::string_view name : {"P-256", "secp256k1", "X25519", "Ed25519"}) {
    for (const ScalarSource& scalar : exceptional_job_scalars(named_curve(name)))
      check_every_row(OneScalarProblem(named_curve(name), scalar), 6);
  }
  for (const ScalarSource& scalar : exceptional_job_scalars(ristretto::curve()))
    check_every_row(RistrettoProblem(scalar), 20);

  const ScalarSource key = ScalarSource::clamped(std::vector<Byte>(32, 0xFF));
  check_every_row(OneScalarProblem(named_curve("X25519"), key), 40);
  check_every_row(HashToCurveProblem(Expander(named_hash_suite("x25519-sha256"), {}), key), 20);
}

TEST_CASE("ristretto255 multiplies any element, the identity too, by scalars of any parity") {
  const ScalarSource own = ScalarSource::of_each_item(ristretto::curve());
  check_every_row(RistrettoProblem(own), 150);
  const ristretto::Encoding hashed = ristretto::from_uniform(digest_of(Hash::sha512, {}).view());
  for (const ristretto::Encoding& base : {ristretto::generator(), hashed, ristretto::Encoding{}})
    check_every_row(RistrettoProblem(own, base), 40);
}

}  // namespace gpucrypt::test
