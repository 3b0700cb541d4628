// C candidates are compiled by the host's compiler and timed in this thread, in turns with GMP.
#include <fmt/format.h>

#include <ctime>
#include <functional>
#include <limits>

#include "core/plumbing/support/test_values.hpp"
#include "core/tools/fieldgen/emit.hpp"
#include "core/tools/fieldgen/tune/host_compiler.hpp"
#include "core/tools/fieldgen/tune/measure.hpp"
#include "core/tools/fieldgen/tune/oracle.hpp"

namespace gpucrypt::fieldgen {
namespace {

/// Many short turns, so that each contestant gets one that nothing else on the machine disturbs.
constexpr int kTurns = 100;
constexpr int kRounds = 1000;

/// Does kRounds rounds of a = a b, b = b a.
using Chain = std::function<void()>;

Chain checked_chain(const Field& field, const SharedLibrary& library) {
  const auto mul = library.function<void(Limb*, const Limb*, const Limb*)>("fe_mul");
  const auto sqr = library.function<void(Limb*, const Limb*)>("fe_sqr");
  Worksheet sheet(field);
  for (int row = 0; row < Worksheet::kRows; ++row) {
    const Limb* a = sheet.element(row, Worksheet::kA).data();
    mul(sheet.element(row, Worksheet::kProduct).data(), a, sheet.element(row, Worksheet::kB).data());
    sqr(sheet.element(row, Worksheet::kSquare).data(), a);
  }
  sheet.check();

  return [mul, sheet]() mutable {
    Limb* a = sheet.element(0, Worksheet::kA).data();
    Limb* b = sheet.element(0, Worksheet::kB).data();
    for (int round = 0; round < kRounds; ++round) {
      mul(a, a, b);
      mul(b, b, a);
    }
  };
}

Chain gmp_chain(const Prime& prime) {
  TestValues values(prime.m);
  const Integer p = prime.value();
  return [p, a = values.uniform_below(p), b = values.uniform_below(p), wide = Integer()]() mutable {
    for (int round = 0; round < kRounds; ++round) {
      wide = a * b;
      a = wide % p;
      wide = b * a;
      b = wide % p;
    }
  };
}

double thread_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e9 * static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec);
}

std::vector<double> nanoseconds_per_multiplication(const std::vector<Chain>& chains) {
  std::vector<double> best(chains.size(), std::numeric_limits<double>::infinity());
  for (int turn = 0; turn < kTurns; ++turn) {
    for (std::size_t i = 0; i < chains.size(); ++i) {
      const double start = thread_nanoseconds();
      chains[i]();
      best[i] = std::min(best[i], (thread_nanoseconds() - start) / (2 * kRounds));
    }
  }
  return best;
}

}  // namespace

void measure_on_host(Ranking& ranking) {
  std::vector<Chain> chains = compile_all(ranking.trials, [](const Field& field) {
    return checked_chain(field, compile_and_load(emit(field, Target::c, "fe")));
  });
  chains.push_back(gmp_chain(ranking.trials.front().field.layout.prime));

  const std::vector<double> costs = nanoseconds_per_multiplication(chains);
  for (std::size_t i = 0; i < ranking.trials.size(); ++i) ranking.trials[i].cost = costs[i];
  ranking.gmp_cost = costs.back();
  ranking.unit = "ns";
  ranking.method =
      fmt::format("CPU time of one multiplication in a dependent chain, the best of {} runs.", kTurns);
}

}  // namespace gpucrypt::fieldgen
