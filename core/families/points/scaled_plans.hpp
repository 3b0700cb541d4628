// The kernels of ecmul with one scalar for the job, and on ristretto255.
#pragma once

#include "core/families/points/curve_program.hpp"
#include "core/families/points/curve_suites.hpp"

namespace gpucrypt {

/// The part of a row that says how `finish_scaled` multiplies: by the ladder on a Montgomery curve.
template <class Task>
Kernel scaling_row(const CurveSuite& suite) {
  if (suite.form == Curve::Form::montgomery) return suite_row<Task>(suite, Algorithm::ladder);
  Kernel row = suite_row<Task>(suite, Algorithm::window);
  row.min_window = CurveProgram::kMinWindow;
  row.max_window = CurveProgram::kMaxWindow;
  row.defaults.window = 4;
  return row;
}

/// Needs the library rows of ecmul and ecdh among `rows`.
void add_scaled_kernels(std::vector<Kernel>& rows);

}  // namespace gpucrypt
