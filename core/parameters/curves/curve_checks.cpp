#include "core/parameters/curves/curve_checks.hpp"

#include <fmt/format.h>

#include "core/parameters/curves/group_law.hpp"
#include "core/plumbing/support/error.hpp"
#include "kernels/curve/numbers.hpp"

namespace gpucrypt {
namespace {

constexpr int kMinFieldBits = 160;
constexpr int kTrialDivisionBound = 1 << 16;

/// Hasse: a curve has p + 1 points, give or take this many.
Integer hasse_margin(const Integer& p) { return sqrt(4 * p); }

/// Zero modulo p if the curve is singular.
Integer discriminant(const Curve& curve) {
  const Integer& a = curve.a;
  const Integer& b = curve.b;
  if (curve.form == Curve::Form::weierstrass) return 4 * a * a * a + 27 * b * b;
  if (curve.form == Curve::Form::montgomery) return b * (a * a - 4);
  return a * b * (a - b);
}

bool annihilates_generator(const Curve& curve, const Integer& scalar) {
  return is_identity(curve, multiply_point(curve, scalar, curve.generator));
}

/// The small primes that divide `value`, and what is left of it, unless that is 1.
std::vector<Integer> easy_factors(Integer value) {
  std::vector<Integer> factors;
  for (int divisor = 2; divisor < kTrialDivisionBound; ++divisor) {
    if (value % divisor == 0) factors.emplace_back(divisor);
    while (value % divisor == 0) value /= divisor;
  }
  if (value != 1) factors.push_back(value);
  return factors;
}

}  // namespace

void check_prime(const Integer& p) {
  if (bit_length(p) < kMinFieldBits || bit_length(p) > kMaxFieldBits) {
    throw JobError(fmt::format("p: has {} bits, but the limits for a curve's field are {} and {} bits",
                               bit_length(p), kMinFieldBits, kMaxFieldBits));
  }
  if (!is_prime(p)) throw JobError("p: not a prime");
}

void check_equation_and_generator(const Curve& curve) {
  if (discriminant(curve) % curve.p == 0) throw JobError("the curve is singular");
  if (!is_on_curve(curve, curve.generator)) throw JobError("the generator is not on the curve");
  if (is_identity(curve, curve.generator)) throw JobError("the generator is the identity");
}

void check_order(const Curve& curve) {
  bool exact = curve.order > 0 && curve.order <= curve.p + 1 + hasse_margin(curve.p) &&
               annihilates_generator(curve, curve.order);
  for (const Integer& factor : easy_factors(exact ? curve.order : 1)) {
    exact = exact && !annihilates_generator(curve, curve.order / factor);
  }
  if (!exact) throw JobError("order: not the order of the generator");
}

void check_cofactor(const Curve& curve, const Integer& cofactor) {
  if (abs(cofactor * curve.order - curve.p - 1) > hasse_margin(curve.p)) {
    throw JobError("cofactor: times the order, it is too far from p to be the number of points");
  }
}

bool generator_spans_curve(const Curve& curve) {
  return 2 * curve.order > curve.p + 1 + hasse_margin(curve.p);
}

}  // namespace gpucrypt
