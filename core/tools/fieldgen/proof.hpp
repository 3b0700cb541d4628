// Proves that a field's routines never overflow, however they are chained within their contracts.
//
// A value is reduced if no limb exceeds Bounds::reduced, and has magnitude t if none exceeds t times that.
// A sum of t reduced values thus has magnitude t.
#pragma once

#include "core/tools/fieldgen/arithmetic.hpp"
#include "core/tools/fieldgen/intervals.hpp"

namespace gpucrypt::fieldgen {

inline constexpr int kMostHeadroom = 1 << 16;

struct Bounds {
  Maxima reduced;          ///< Holds for what mul, sqr, carry and from_bytes return.
  int headroom;            ///< The largest magnitude that mul and sqr take, in both operands at once.
  int carry_headroom;      ///< The largest that add and sub may return, and that carry and to_bytes take.
  Integer largest_column;  ///< In mul and sqr.
};

/// Returns the bounds for the largest headroom that holds. Throws BoundFails if `least_headroom` does not.
Bounds prove(const Layout& layout, const Arithmetic& arithmetic, int least_headroom);

/// The largest limbs of a value of this magnitude.
Maxima scaled(const Maxima& reduced, int magnitude);

}  // namespace gpucrypt::fieldgen
