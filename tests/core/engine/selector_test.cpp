#include "core/engine/selector.hpp"
#include "core/engine/meters.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/toy.hpp"

namespace gpucrypt::test {
namespace {

Kernel row(Algorithm algorithm, Arith arith, bool constant_time) {
  return {.task = toy::Stirring::kTask,
          .algorithm = algorithm,
          .arith = arith,
          .constant_time = constant_time,
          .min_window = algorithm == Algorithm::comb ? 2 : 0,
          .max_window = algorithm == Algorithm::comb ? 8 : 0,
          .fits = [](const Problem&) { return true; }};
}

struct FourRows {
  toy::Stirring problem;
  std::vector<Kernel> rows = {
      row(Algorithm::wnaf, Arith::special, false), row(Algorithm::ladder, Arith::special, true),
      row(Algorithm::comb, Arith::sos, true), row(Algorithm::library, Arith::openssl, true)};

  std::string_view pick(const KernelChoice& choice, Secrecy secrecy,
                        Processor processor = Processor::gpu) const {
    const Selector selector(rows, choice, secrecy);
    selector.require_match(std::array<const Problem*, 1>{&problem});
    return name_of(selector.pick(problem, processor).algorithm);
  }
};

}  // namespace

TEST_CASE_METHOD(FourRows, "auto is constant-time wherever there is a secret") {
  CHECK(pick({}, Secrecy::none) == "wnaf");
  CHECK(pick({}, Secrecy::operands) == "ladder");
  CHECK(pick({}, Secrecy::private_key) == "ladder");
  CHECK(pick({.variable_time = true}, Secrecy::private_key) == "wnaf");
  CHECK(pick({.arith = "special"}, Secrecy::operands) == "ladder");
}

TEST_CASE_METHOD(FourRows, "naming a variable-time kernel is enough unless there is a private key") {
  CHECK(pick({.algorithm = "wnaf"}, Secrecy::operands) == "wnaf");
  CHECK_THROWS_WITH(pick({.algorithm = "wnaf"}, Secrecy::private_key),
                    mentions("--kernel wnaf --arith special --variable-time"));
}

TEST_CASE_METHOD(FourRows, "the CPU takes the library unless a kernel is named or beats it") {
  CHECK(pick({}, Secrecy::operands, Processor::cpu) == "library");
  CHECK(pick({.arith = "sos"}, Secrecy::operands, Processor::cpu) == "comb");
  rows[1].beats_library = true;
  CHECK(pick({}, Secrecy::operands, Processor::cpu) == "ladder");
}

TEST_CASE_METHOD(FourRows, "a faster library comes first on the CPU, and OpenSSL stays the judge") {
  rows[1].beats_library = true;
  rows.insert(rows.begin(), row(Algorithm::library, Arith::crypto_mb, true));
  rows[0].items_at_once = 8;
  const Selector selector(rows, {}, Secrecy::operands);
  CHECK(selector.pick(problem, Processor::cpu).arith == Arith::crypto_mb);
  CHECK(selector.pick(problem, Processor::cpu, Load::few).algorithm == Algorithm::ladder);
  CHECK(selector.pick(problem, Processor::gpu).algorithm == Algorithm::ladder);
  CHECK(selector.library(problem).arith == Arith::openssl);
}

TEST_CASE_METHOD(FourRows, "a failed item goes to another row that is constant-time") {
  rows.insert(rows.begin(), row(Algorithm::library, Arith::crypto_mb, true));
  const Selector selector(rows, {}, Secrecy::private_key);
  CHECK(selector.second_opinion(problem, rows[0]).arith == Arith::openssl);
  CHECK(selector.second_opinion(problem, rows[2]).arith == Arith::openssl);
  CHECK(selector.second_opinion(problem, rows.back()).arith == Arith::crypto_mb);

  const std::span<const Kernel> without_lanes = std::span(rows).subspan(1);
  CHECK(Selector(without_lanes, {}, Secrecy::private_key).second_opinion(problem, rows.back()).algorithm ==
        Algorithm::ladder);
}

TEST_CASE_METHOD(FourRows, "a secret never falls back to a variable-time row") {
  rows = {row(Algorithm::ladder, Arith::special, true), row(Algorithm::library, Arith::gmp, false)};
  CHECK(Selector(rows, {}, Secrecy::operands).second_opinion(problem, rows[0]).algorithm ==
        Algorithm::ladder);
  rows.erase(rows.begin());
  CHECK_THROWS_WITH(pick({}, Secrecy::operands), mentions("--variable-time"));
}

TEST_CASE_METHOD(FourRows, "large tables are for masses of items on a GPU") {
  rows[2].has_large_tables = true;
  const Selector selector(rows, {}, Secrecy::operands);
  CHECK(selector.pick(problem, Processor::gpu, Load::masses).algorithm == Algorithm::comb);
  CHECK(selector.pick(problem, Processor::gpu, Load::many).algorithm == Algorithm::ladder);
  CHECK(selector.pick(problem, Processor::cpu, Load::masses).is_library());
}

TEST_CASE_METHOD(FourRows, "a kernel that needs Hopper to win comes last elsewhere") {
  rows[1].wins_on_hopper_only = true;
  CHECK(pick({}, Secrecy::operands, Processor::hopper) == "ladder");
  CHECK(pick({}, Secrecy::operands) == "comb");
  CHECK(pick({.algorithm = "ladder"}, Secrecy::operands) == "ladder");
}

TEST_CASE_METHOD(FourRows, "a combination that does not exist lists those that do") {
  CHECK(pick({.tuning = {.window = 8}}, Secrecy::none) == "comb");
  CHECK_THROWS_WITH(pick({.tuning = {.window = 9}}, Secrecy::none), mentions("[--window 2..8]"));
  CHECK_THROWS_WITH(pick({.algorithm = "comb", .arith = "special"}, Secrecy::none),
                    mentions("--kernel library"));
}

TEST_CASE("busy time counts overlapping intervals once") {
  BusyTime busy;
  busy.add(5, 7);
  busy.add(1, 2);
  busy.add(6, 9);
  CHECK(busy.seconds() == 5);
  busy.add(1.5, 5.5);
  CHECK(busy.seconds() == 8);
  for (int i = 0; i < 10000; ++i) busy.add(10 + 2 * i, 11 + 2 * i);
  CHECK(busy.seconds() == 10008);
}

}  // namespace gpucrypt::test
