#include "core/families/points/scaled_plans.hpp"

#include "core/engine/library_row.hpp"
#include "core/families/points/ristretto_program.hpp"
#include "core/families/points/scaled_library.hpp"

namespace gpucrypt {
namespace {

const RistrettoProblem& as_ristretto(const Problem& problem) {
  return static_cast<const RistrettoProblem&>(problem);
}

void copy_packed_point(const ScaledProblem& /*problem*/, ByteView operand, ByteSpan packed) {
  copy_to(operand, packed.data());
}

Kernel one_scalar_row(const CurveSuite& suite) {
  Kernel row = scaling_row<OneScalarProblem>(suite);
  row.fits = [&suite](const Problem& problem) {
    return suite.serves(static_cast<const OneScalarProblem&>(problem).curve());
  };
  row.plan = [&suite](const Problem& any, const Tuning& tuning) {
    const auto& problem = static_cast<const OneScalarProblem&>(any);
    CurveProgram program(problem.curve(), suite.kernels());
    return finish_scaled(program, problem, program.decode(operand_place(problem)), tuning.window);
  };
  row.sample = [&suite] {
    return std::make_unique<OneScalarProblem>(suite.sample_curve(),
                                              ScalarSource::sample(suite.sample_curve()));
  };
  return row;
}

Kernel ristretto_window_row(bool shares_scalar) {
  Kernel row = scaling_row<RistrettoProblem>(best_suite(named_curve(CurveId::ed25519)));
  row.sizes = shares_scalar ? "one scalar" : "a scalar each";
  row.fits = [shares_scalar](const Problem& problem) {
    return as_ristretto(problem).scalars().is_shared() == shares_scalar;
  };
  row.plan = [](const Problem& any, const Tuning& tuning) {
    const RistrettoProblem& problem = as_ristretto(any);
    RistrettoProgram program(problem);
    const auto& base = problem.shared_base();
    return program.finish_by_window(
        program.decode_elements(base ? program.add_constants(*base) : operand_place(problem)), tuning.window);
  };
  row.sample = [shares_scalar] {
    const Curve& curve = ristretto::curve();
    return std::make_unique<RistrettoProblem>(shares_scalar ? ScalarSource::sample(curve)
                                                            : ScalarSource::of_each_item(curve));
  };
  return row;
}

Kernel ristretto_comb_row() {
  Kernel row = ristretto_window_row(false);
  row.algorithm = Algorithm::comb;
  row.max_window = row.defaults.window = CurveProgram::kMaxTeeth;
  row.fits = [](const Problem& problem) { return as_ristretto(problem).shared_base().has_value(); };
  row.plan = [](const Problem& any, const Tuning& tuning) {
    const RistrettoProblem& problem = as_ristretto(any);
    return RistrettoProgram(problem).finish_by_comb(problem.shared_base().value_or(ristretto::Encoding{}),
                                                    tuning.window);
  };
  row.sample = [] {
    return std::make_unique<RistrettoProblem>(ScalarSource::of_each_item(ristretto::curve()),
                                              ristretto::generator());
  };
  return row;
}

}  // namespace

void add_scaled_kernels(std::vector<Kernel>& rows) {
  for (const CurveSuite& suite : curve_suites()) rows.push_back(one_scalar_row(suite));
  for (const std::string_view plain_task : {EcMulProblem::kTask, X25519Problem::kTask}) {
    for (Kernel& row : rows_over_libraries(rows, plain_task, OneScalarProblem::kTask, copy_packed_point))
      rows.push_back(std::move(row));
  }

  rows.insert(rows.end(), {ristretto_comb_row(), ristretto_window_row(false), ristretto_window_row(true),
                           library_row(Arith::libsodium, "any scalars", LibraryTiming::constant,
                                       make_sodium_ristretto_routine)});
}

}  // namespace gpucrypt
