// Points of B y^2 = x^3 + A x^2 + x, known by x = X / Z alone (Montgomery, 1987).
#pragma once

#include "kernels/curve/curve_base.hpp"

namespace gpucrypt {

template <PrimeField F>
class MontgomeryCurve : public CurveBase<F> {
 public:
  using CurveBase<F>::CurveBase;
  using CurveBase<F>::f;
  using CurveBase<F>::constants;
  using Element = typename F::Element;
  using Affine = typename CurveBase<F>::Affine;

  /// The identity has Z = 0.
  struct Point {
    Element x, z;
  };

  GC_HD Point identity() const { return {f.one(), {}}; }
  GC_HD Point from_affine(const Affine& a) const { return {a.x, f.one()}; }
  GC_HD Point rescaled(const Point& p, const Element& factor) const {
    return {f.mul(p.x, factor), f.mul(p.z, factor)};
  }
  GC_HD Element denominator(const Point& p) const { return p.z; }
  GC_HD Affine affine(const Point& p, const Element& inverse) const { return {f.mul(p.x, inverse), {}}; }
  GC_HD bool decompress(Affine& /*a*/, bool /*odd*/) const { return true; }

  /// Some y goes with x if B (x^3 + A x^2 + x) is a square: if its power (p - 1) / 2 is not -1.
  GC_HD bool contains(const Affine& a) const {
    if (constants.facts.takes_twist) return true;
    const Element cubic = f.mul(f.add(f.mul(f.add(a.x, constants.a), a.x), f.one()), a.x);
    const Element symbol = field_power(f, f.mul(constants.b, cubic), constants.prime, 1);
    return !f.is_zero(f.add(symbol, f.one())).reveal();
  }

  /// One rung of the ladder in 5M + 4S and a multiplication by (A + 2) / 4: `sum` becomes the sum of the two
  /// points, and `doubled` twice `sum` if `swap` is set, else twice itself.
  /// Needs the points to differ by one whose x is `difference`, and gives anything if that is zero.
  GC_HD void rung(Point& doubled, Point& sum, Mask swap, const Element& difference) const {
    const Element plus = f.add(doubled.x, doubled.z);
    const Element minus = f.sub(doubled.x, doubled.z);
    const Element other_plus = f.add(sum.x, sum.z);
    const Element other_minus = f.sub(sum.x, sum.z);
    const Element cross = f.mul(plus, other_minus);
    const Element other_cross = f.mul(minus, other_plus);
    const Element plus_squared = f.sqr(choose(swap, other_plus, plus));
    const Element minus_squared = f.sqr(choose(swap, other_minus, minus));
    const Element four_xz = f.sub(plus_squared, minus_squared);
    sum = {f.sqr(f.add(cross, other_cross)), f.mul(difference, f.sqr(f.sub(cross, other_cross)))};
    doubled = {f.mul(plus_squared, minus_squared), f.mul(four_xz, f.add(minus_squared, times_a24(four_xz)))};
  }

 private:
  GC_HD Element times_a24(const Element& a) const {
    if constexpr (requires { f.mul_small(a, 1); }) {
      return f.mul_small(a, constants.facts.small_a24);
    } else {
      return f.mul(a, constants.derived);
    }
  }
};

}  // namespace gpucrypt
