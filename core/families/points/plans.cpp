#include "core/families/points/plans.hpp"

#include "core/engine/library_row.hpp"
#include "core/families/points/curve_libraries.hpp"
#include "core/families/points/curve_program.hpp"
#include "core/families/points/curve_suites.hpp"
#include "core/families/points/library.hpp"

namespace gpucrypt {
namespace {

using Area = Place::Area;

const Curve& curve_of(const Problem& problem) { return static_cast<const CurveProblem&>(problem).curve(); }
const EcMulProblem& as_ecmul(const Problem& problem) { return static_cast<const EcMulProblem&>(problem); }

/// A plan for k P, as far as all algorithms agree on it.
struct Operands {
  const EcMulProblem& problem;
  CurveProgram& program;
  int window;

  Scalars scalars() const {
    return {place_in(Area::input, 0, problem.scalar_bytes()), problem.scalar_bits()};
  }

  AffinePoint base() const { return problem.shared_base().value_or(AffinePoint{}); }

  Place points() const {
    if (const auto& base = problem.shared_base()) return program.constant_point(*base);
    return program.decode(place_in(Area::input, problem.scalar_bytes(), problem.layout().packed_bytes()));
  }
};

struct ScalarMethod {
  Algorithm algorithm;
  bool constant_time;
  int default_window;
  int max_window;
  Place (*multiply)(const Operands& in);
};

constexpr ScalarMethod kComb{Algorithm::comb, true, 8, CurveProgram::kMaxTeeth, [](const Operands& in) {
                               return in.program.comb(in.scalars(), in.base(), in.window);
                             }};
constexpr ScalarMethod kLimLee{Algorithm::lim_lee, false, 0, 0, [](const Operands& in) {
                                 return in.program.lim_lee_vartime(in.scalars(), in.base());
                               }};
constexpr ScalarMethod kWindow{Algorithm::window, true, 4, CurveProgram::kMaxWindow, [](const Operands& in) {
                                 return in.program.window(in.scalars(), in.points(), in.window);
                               }};
constexpr ScalarMethod kWnaf{Algorithm::wnaf, false, 5, CurveProgram::kMaxWindow, [](const Operands& in) {
                               return in.program.wnaf_vartime(in.scalars(), in.points(), in.window);
                             }};
constexpr ScalarMethod kLadder{Algorithm::ladder, true, 0, 0, [](const Operands& in) {
                                 return in.program.ladder(in.scalars(), in.points());
                               }};
constexpr ScalarMethod kDoubleAndAdd{Algorithm::double_and_add, false, 0, 0, [](const Operands& in) {
                                       return in.program.double_and_add_vartime(in.scalars(), in.points());
                                     }};

Kernel ecmul_row(const CurveSuite& suite, const ScalarMethod& method) {
  const bool shares_base = method.algorithm == Algorithm::comb || method.algorithm == Algorithm::lim_lee;
  return {.task = EcMulProblem::kTask,
          .algorithm = method.algorithm,
          .arith = suite.arith,
          .sizes = suite.name(),
          .constant_time = method.constant_time,
          .min_window = method.max_window == 0 ? 0 : CurveProgram::kMinWindow,
          .max_window = method.max_window,
          .defaults = {.window = method.default_window},
          .fits =
              [&suite, shares_base](const Problem& problem) {
                return suite.serves(curve_of(problem)) && (!shares_base || as_ecmul(problem).shared_base());
              },
          .plan =
              [&suite, &method](const Problem& problem, const Tuning& tuning) {
                CurveProgram program(curve_of(problem), suite.kernels());
                return program.finish(method.multiply({as_ecmul(problem), program, tuning.window}), problem);
              },
          .sample =
              [&suite, shares_base] {
                const Curve& curve = suite.sample_curve();
                return std::make_unique<EcMulProblem>(
                    curve, curve.scalar_bits(), shares_base ? std::optional(curve.generator) : std::nullopt);
              }};
}

Kernel x25519_row(const CurveSuite& suite) {
  Kernel row = ecmul_row(suite, kLadder);
  row.task = X25519Problem::kTask;
  row.sample = [] { return std::make_unique<X25519Problem>(); };
  return row;
}

Plan plan_ecadd(const CurveSuite& suite, const Problem& problem) {
  CurveProgram program(curve_of(problem), suite.kernels());
  const std::size_t packed_bytes = problem.input_bytes() / 2;
  const Place left = program.decode(place_in(Area::input, 0, packed_bytes));
  const Place right = program.decode(place_in(Area::input, packed_bytes, packed_bytes));
  return program.finish(program.add(left, right), problem);
}

Kernel ecadd_row(const CurveSuite& suite) {
  return {.task = EcAddProblem::kTask,
          .algorithm = Algorithm::add,
          .arith = suite.arith,
          .sizes = suite.name(),
          .constant_time = false,
          .fits = [&suite](const Problem& problem) { return suite.serves(curve_of(problem)); },
          .plan = [&suite](const Problem& problem, const Tuning&) { return plan_ecadd(suite, problem); },
          .sample = [&suite] { return std::make_unique<EcAddProblem>(suite.sample_curve()); }};
}

}  // namespace

void add_curve_suite(const CurveSuite& suite, std::vector<Kernel>& rows) {
  const auto add_usual_choice = [&](const ScalarMethod& method, bool beats_library) {
    rows.push_back(ecmul_row(suite, method));
    rows.back().beats_library = beats_library && suite.is_best_on_host();
  };
  if (suite.form == Curve::Form::montgomery) {
    add_usual_choice(kLadder, true);
    if (suite.curve == CurveId::x25519) rows.push_back(x25519_row(suite));
    return;
  }
  // OpenSSL has tuned code and tables for three curves, and elsewhere a ladder that the comb outruns.
  add_usual_choice(
      kComb, suite.curve != CurveId::p224 && suite.curve != CurveId::p256 && suite.curve != CurveId::p521);
  add_usual_choice(kWindow, suite.form == Curve::Form::edwards || suite.curve == CurveId::secp256k1);
  for (const ScalarMethod* method : {&kWnaf, &kLadder, &kDoubleAndAdd})
    rows.push_back(ecmul_row(suite, *method));
  if (suite.kernels().make_lim_lee != nullptr) rows.push_back(ecmul_row(suite, kLimLee));
  rows.push_back(ecadd_row(suite));
}

void add_curve_kernels(std::vector<Kernel>& rows) {
  for (const CurveSuite& suite : curve_suites()) add_curve_suite(suite, rows);
  add_curve_library_rows(rows);

  using enum LibraryTiming;
  const auto on_openssl_curve = [](const EcMulProblem& problem) {
    return openssl_multiplies_on(problem.curve());
  };
  rows.push_back(library_row<EcMulProblem>(Arith::openssl, "named Weierstrass curves", constant,
                                           make_openssl_ecmul_routine, on_openssl_curve));
  rows.push_back(library_row(Arith::gmp, "any curve", variable, make_gmp_ecmul_routine));
  rows.push_back(library_row(Arith::openssl, "X25519", constant, make_openssl_x25519_routine));
  rows.push_back(library_row(Arith::gmp, "any curve", variable, make_gmp_ecadd_routine));
}

}  // namespace gpucrypt
