// Arithmetic modulo a group's order, for the stages of both signature schemes.
#pragma once

#include "kernels/bignum/place.hpp"
#include "kernels/field/montgomery_field.hpp"

namespace gpucrypt {

/// A signature takes about ten of these products, so a short kernel matters more than a fast one.
template <int N>
using ScalarField = OutOfLine<MontgomeryField<N>>;

/// The struct at a place among the constants.
template <class T>
GC_HD const T& constants_at(const Place& place, const Batch& batch, int item) {
  GC_VERIFY(place.area == Place::Area::constants && sizeof(T) <= place.size * sizeof(Quad));
  return *reinterpret_cast<const T*>(place.of(batch, item).quads);
}

GC_HD Cells half_of(const Cells& pair, int which) { return pair.part(which, pair.size / 2); }

}  // namespace gpucrypt
