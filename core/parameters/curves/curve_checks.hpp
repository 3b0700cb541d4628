// Checks on a curve's parameters. Each needs those before it to have passed, and throws a JobError.
// They show that the arithmetic is defined, not that the curve is safe for keys.
#pragma once

#include "core/parameters/curves/curve.hpp"

namespace gpucrypt {

void check_prime(const Integer& p);
void check_equation_and_generator(const Curve& curve);

/// The order must take the generator to the identity, and no factor of it that is easy to find may be spare.
void check_order(const Curve& curve);

void check_cofactor(const Curve& curve, const Integer& cofactor);

/// True if the curve has no room for more points than the generator's multiples.
bool generator_spans_curve(const Curve& curve);

}  // namespace gpucrypt
