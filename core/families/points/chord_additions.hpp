// Proves which additions of a scalar multiplication are plain chords for every scalar, and may skip the
// complete formula. Only a Weierstrass curve of prime order n has any: there, two multiples of a point are
// equal or opposite just when the sum or difference of their factors is a multiple of n.
#pragma once

#include "core/parameters/curves/curve.hpp"
#include "kernels/curve/operations.hpp"

namespace gpucrypt {

/// For `Window::careful_digits`. With `split`, the scalars are the halves of `SplitScalars`.
int careful_window_digits(const Curve& curve, int bits, int width, bool split);

/// For `Comb::chord_steps`.
int comb_chord_steps(const Curve& curve, const CombShape& shape);

}  // namespace gpucrypt
