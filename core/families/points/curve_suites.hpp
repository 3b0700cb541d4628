// Which compiled kernels serve which curves.
#pragma once

#include <span>
#include <string_view>

#include "core/engine/kernel.hpp"
#include "core/parameters/curves/curve.hpp"
#include "kernels/curve/suites.hpp"

namespace gpucrypt {

struct CurveSuite {
  /// The one curve that it serves, or `other` if it takes any curve of its form.
  CurveId curve;
  Curve::Form form;
  Arith arith;
  const CurveKernels& (*kernels)();

  /// Null unless it takes any curve of its form; then a curve for self-tests and benchmarks.
  const Curve& (*example)() = nullptr;

  /// For people: "P-256", "Edwards to 256 bits".
  std::string name() const;

  /// A suite for any curve leaves out those that have their own suite of the same arithmetic.
  bool serves(const Curve& some) const;
  const Curve& sample_curve() const { return example != nullptr ? example() : named_curve(curve); }

  bool is_in_words() const { return arith == Arith::words; }
};

/// Of two that serve a curve, the earlier is the faster: on a GPU or, among those in words, on the CPU.
std::span<const CurveSuite> curve_suites();

/// The first that serves `curve`.
const CurveSuite& best_suite(const Curve& curve);
const CurveSuite& best_suite_in_words(const Curve& curve);

/// OpenSSL has code and tables of its own for these, which outrun a suite in words.
inline bool is_tuned_in_openssl(const Curve& curve) {
  return curve.id == CurveId::p224 || curve.id == CurveId::p256 || curve.id == CurveId::p521;
}

/// The part of a row that says what `suite` is and, if it is in words, when `auto` takes it on the CPU.
/// `Task` has a `curve()`.
template <class Task>
Kernel suite_row(const CurveSuite& suite, Algorithm algorithm) {
  Kernel row{.task = Task::kTask, .algorithm = algorithm, .arith = suite.arith, .sizes = suite.name()};
  if (!suite.is_in_words()) return row;
  row.beats_library = true;
  row.loses_to_reference = [](const Problem& problem) {
    return is_tuned_in_openssl(static_cast<const Task&>(problem).curve());
  };
  return row;
}

}  // namespace gpucrypt
