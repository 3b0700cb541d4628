// The rows of libsecp256k1 give what the other rows give, on carry-hostile, exceptional and invalid inputs.
#include "core/families/catalog.hpp"
#include "core/families/signatures/bip340/problems.hpp"
#include "core/families/signatures/ecdsa/recovery_problem.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "core/tools/bench/trial.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

const Curve& koblitz() { return named_curve("secp256k1"); }

/// Compares it with OpenSSL, where that has a row, and with each of the project's kernels.
void check_rivals(const Problem& problem, std::size_t count, int least_rivals) {
  const auto fits = [&](const Kernel& row) { return row.task == problem.task() && row.fits(problem); };
  Group known{.problem = &problem};
  TestValues values(count);
  for (std::size_t i = 0; i < count; ++i) problem.make_test_input(values, true, known.add());
  known.outputs.resize(count * problem.output_bytes());
  const Group blank = known;

  const auto library = std::ranges::find_if(
      registry(), [&](const Kernel& row) { return row.arith == Arith::libsecp256k1 && fits(row); });
  REQUIRE(library != registry().end());
  library->routine(problem)->compute(known, 0, count);
  CHECK(std::ranges::count(known.statuses, Status::check_failed) == 0);

  int rivals = 0;
  for (const Kernel& row : registry()) {
    if (&row == &*library || !fits(row)) continue;
    CAPTURE(row.task, row.sizes, name_of(row.algorithm));
    Group got = blank;
    if (row.is_library()) {
      row.routine(problem)->compute(got, 0, count);
    } else {
      CHECK(Trial(row, problem, {.window = std::max(4, row.min_window)}, nullptr).compute(got) == 0);
    }
    CHECK(count_differences(got, known) == 0);
    ++rivals;
  }
  CHECK(rivals >= least_rivals);
}

TEST_CASE("libsecp256k1 makes the same ECDSA signatures, with the nonces of every hash") {
  const CurveKey key = make_curve_key(named_curve("secp256k1"), {}, std::vector<Byte>(32, 0x5A));
  const EcdsaSignProblem::SharedKey shared{key.private_key, point_of(key)};
  for (const Hash hash : kHashes) {
    check_rivals(EcdsaSignProblem(koblitz(), shared, {hash, false, hash == Hash::sha256}), 16, 2);
    check_rivals(EcdsaSignProblem(koblitz(), std::nullopt, {hash, true, hash != Hash::sha256}), 16, 2);
  }
}

TEST_CASE("libsecp256k1 gives the same verdicts on ECDSA signatures, and the same keys") {
  check_rivals(EcdsaVerifyProblem(koblitz(), std::nullopt), 160, 2);
  check_rivals(EcdsaVerifyProblem(koblitz(), koblitz().generator), 64, 3);
  check_rivals(RecoveryProblem(koblitz(), RecoveryProblem::Output::coordinates), 160, 2);
  check_rivals(RecoveryProblem(koblitz(), RecoveryProblem::Output::address), 32, 2);
}

TEST_CASE("libsecp256k1 and the kernels agree on BIP-340, for shared keys of both parities") {
  for (const Byte secret : {Byte{5}, Byte{6}}) {
    const CurveKey key = make_curve_key(named_curve("secp256k1"), {}, {&secret, 1});
    check_rivals(Bip340SignProblem(key, 240, true), 16, 1);
    check_rivals(Bip340VerifyProblem(key, 48), 32, 2);
  }
  check_rivals(Bip340SignProblem(std::nullopt, 240, true), 32, 1);
  check_rivals(Bip340VerifyProblem(std::nullopt, 240), 128, 1);
}

}  // namespace
}  // namespace gpucrypt
