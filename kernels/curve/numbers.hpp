// A curve as plain numbers, which is how the kernels are told of it.
#pragma once

#include "kernels/bignum/uint.hpp"

namespace gpucrypt {

inline constexpr int kMaxFieldBits = 576;

using WideNumber = Uint<kMaxFieldBits / kLimbBits>;

/// Values of a Weierstrass curve's a that shorten the formulas.
enum class CoefficientA : int { any, zero, minus_three };

struct CurveFacts {
  int two_adicity;        ///< Of p - 1.
  CoefficientA a_is;      ///< Weierstrass.
  bool has_complete_law;  ///< Edwards: a is a square and d is not.
  bool takes_twist;       ///< Montgomery: an x of the twist is a valid point too.
  Limb small_a24;         ///< Montgomery: (A + 2) / 4, for the fields that have `mul_small`.
};

/// All numbers are below the prime.
///
///   form          equation                          a   b   derived
///   Weierstrass   y^2 = x^3 + a x + b               a   b   an x for which (x, 0) is off the curve
///   Montgomery    B y^2 = x^3 + A x^2 + x           A   B   (A + 2) / 4
///   Edwards       a x^2 + y^2 = 1 + d x^2 y^2       a   d   2 d
struct CurveNumbers {
  WideNumber prime;
  WideNumber a;
  WideNumber b;
  WideNumber derived;
  WideNumber root_of_unity;  ///< Of order 2^two_adicity.
  WideNumber beta;           ///< The cube root of unity that goes with `SplitScalars`, if that is used.
  CurveFacts facts;
};

}  // namespace gpucrypt
