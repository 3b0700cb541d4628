// Which compiled kernels serve which curves.
#pragma once

#include <span>
#include <string_view>

#include "core/engine/kernel_names.hpp"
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

  /// Not if the same curve also has a generated field, which is faster without a carry flag.
  bool is_best_on_host() const;
};

/// Of two that serve a curve, the earlier is the faster on a GPU.
std::span<const CurveSuite> curve_suites();

/// The first that serves `curve`.
const CurveSuite& best_suite(const Curve& curve);

}  // namespace gpucrypt
