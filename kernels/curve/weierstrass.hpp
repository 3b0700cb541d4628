// The group law of y^2 = x^3 + a x + b in Jacobian coordinates: x = X / Z^2 and y = Y / Z^3.
#pragma once

#include "kernels/curve/curve_base.hpp"

namespace gpucrypt {

/// With `kA` other than `any`, the group's order must also be odd. With `any`, it may be anything.
template <PrimeField F, CoefficientA kA = CoefficientA::any>
class Weierstrass : public CurveBase<F> {
 public:
  using CurveBase<F>::CurveBase;
  using CurveBase<F>::f;
  using CurveBase<F>::constants;
  using Element = typename F::Element;
  using Affine = typename CurveBase<F>::Affine;

  /// The identity has Z = 0.
  struct Point {
    Element x, y, z;
  };

  /// A pair (x, 0) that is off the curve stands for the identity.
  using Addend = Affine;

  GC_HD Point identity() const { return {}; }
  GC_HD Point from_affine(const Affine& a) const { return {a.x, a.y, f.one()}; }
  GC_HD Point negative(const Point& p) const { return {p.x, negate(f, p.y), p.z}; }
  GC_HD Element denominator(const Point& p) const { return p.z; }

  GC_HD Affine affine(const Point& p, const Element& inverse) const { return scaled({p.x, p.y}, inverse); }

  /// The X and Y that a point has once its Z is multiplied by `factor`.
  GC_HD Affine scaled(const Affine& p, const Element& factor) const {
    const Element squared = f.sqr(factor);
    return {f.mul(p.x, squared), f.mul(p.y, f.mul(squared, factor))};
  }

  GC_HD Point rescaled(const Point& p, const Element& factor) const {
    const Affine xy = scaled({p.x, p.y}, factor);
    return {xy.x, xy.y, f.mul(p.z, factor)};
  }

  GC_HD bool contains(const Affine& a) const { return same_element(f, f.sqr(a.y), cubic(a.x)).reveal(); }

  GC_HD bool decompress(Affine& a, bool odd) const {
    const Element y_squared = cubic(a.x);
    a.y = f.mul(y_squared, this->inverse_root_vartime(y_squared));
    return this->set_parity_vartime(a.y, odd);
  }

  GC_HD Addend identity_addend() const { return {kOddOrder ? Element{} : constants.derived, {}}; }
  GC_HD Point lift(const Addend& q) const { return {q.x, q.y, choose(is_identity(q), Element{}, f.one())}; }

  GC_HD Addend addend(const Point& p, const Element& inverse, Mask at_infinity) const {
    return choose(at_infinity, identity_addend(), affine(p, inverse));
  }

  GC_HD Addend negate_if(Mask condition, const Addend& q) const {
    return {q.x, choose(condition, negate(f, q.y), q.y)};
  }

  /// On a curve with a = 0, (beta x, y) is a fixed multiple of (x, y).
  GC_HD Addend endomorphism(const Addend& q) const requires(kA == CoefficientA::zero) {
    return {f.mul(q.x, constants.beta), q.y};
  }

  /// With L = (3 X^2 + a Z^4) / 2, the tangent's slope is L / (Y Z). 3M + 4S for a = 0, 4M + 4S for a = -3,
  /// else 4M + 6S. The identity and the points of order two give Z = 0 by themselves.
  GC_HD Point twice(Point p, int times = 1) const {
    GC_VERIFY(times >= 1);
    GC_ROLLED
    do {
      const Element l = half_tangent_numerator(p);
      const Element yy = f.sqr(p.y);
      const Element xyy = f.mul(p.x, yy);
      p.z = f.mul(p.y, p.z);
      p.x = f.tighten(f.sub(f.sqr(l), f.add(xyy, xyy)));
      p.y = mul_less(f, l, f.sub(xyy, p.x), yy);
    } while (--times > 0);
    return p;
  }

  /// 8M + 3S for a chord. Otherwise 7M + 5S for a = 0, 7M + 6S for a = -3, else 8M + 6S.
  GC_HD Point add_mixed(const Point& p, const Addend& q, Summands known = Summands::any,
                        Use /*use*/ = {}) const {
    const Element zz = f.sqr(p.z);
    const Affine left{p.x, p.y};
    const Affine right{f.mul(q.x, zz), f.mul(q.y, f.mul(zz, p.z))};
    GC_VERIFY(known == Summands::any ||
              ((is_identity(q) | f.is_zero(p.z)).reveal() ? known == Summands::chord_or_identity
                                                          : !same_element(f, left.x, right.x).reveal()));
    const Point sum = known == Summands::any ? add_over(p.z, zz, left, right) : chord_over(p.z, left, right);
    if (known == Summands::chord) return sum;
    return choose(is_identity(q), p, choose(f.is_zero(p.z), from_affine(q), sum));
  }

  GC_HD Point add(const Point& p, const Point& q) const {
    const Element z = f.mul(p.z, q.z);
    const Point sum = add_over(z, f.sqr(z), affine(p, q.z), affine(q, p.z));
    return choose(f.is_zero(q.z), p, choose(f.is_zero(p.z), q, sum));
  }

  struct Chord {
    Affine sum;
    Affine first;  ///< The first summand, over the sum's Z.
    Element run;   ///< The sum's Z over that of the summands.
    Element run_squared;
    Element run_cubed;
  };

  /// Adds two points that have the same Z and different x, in 4M + 2S (Meloni, 2007).
  /// Without `kKeepsFirst`, the y of `first` is left out.
  template <bool kKeepsFirst = true>
  GC_HD Chord chord(const Affine& p, const Affine& q) const {
    const Element rise = f.sub(q.y, p.y);
    const Element run = f.sub(q.x, p.x);
    const Element run_squared = f.sqr(run);
    const Element run_cubed = f.mul(run_squared, run);
    const Affine first{f.mul(p.x, run_squared), kKeepsFirst ? f.mul(p.y, run_cubed) : Element{}};
    const Element x = f.tighten(f.sub(f.sub(f.sqr(rise), run_cubed), f.add(first.x, first.x)));
    const Element y = kKeepsFirst ? f.tighten(f.sub(f.mul(rise, f.sub(first.x, x)), first.y))
                                  : mul_less(f, rise, f.sub(first.x, x), p.y, run_cubed);
    return {{x, y}, first, run, run_squared, run_cubed};
  }

  /// A sum of nothing but chords needs Z^2 and Z^3 and never Z, which saves each a squaring.
  struct ChordSum {
    Element x, y, zz, zzz;
  };

  GC_HD ChordSum first_summand(const Addend& q) const { return {q.x, q.y, f.one(), f.one()}; }

  /// 8M + 2S. Needs a `q` that is not the identity. A sum that is no chord leaves Z zero for good.
  GC_HD ChordSum add_chord(const ChordSum& p, const Addend& q) const {
    const Chord line = chord<false>({p.x, p.y}, {f.mul(q.x, p.zz), f.mul(q.y, p.zzz)});
    return {line.sum.x, line.sum.y, f.mul(p.zz, line.run_squared), f.mul(p.zzz, line.run_cubed)};
  }

  GC_HD Point as_point(const ChordSum& p) const { return {f.mul(p.x, p.zz), f.mul(p.y, p.zzz), p.zz}; }

 private:
  static constexpr bool kOddOrder = kA != CoefficientA::any;

  GC_HD CoefficientA a_is() const { return kA == CoefficientA::any ? constants.facts.a_is : kA; }

  GC_HD Element cubic(const Element& x) const {
    return f.add(f.mul(f.add(f.sqr(x), constants.a), x), constants.b);
  }

  GC_HD Mask is_identity(const Addend& q) const {
    if constexpr (kOddOrder) return f.is_zero(q.y);
    return f.is_zero(q.y) & same_element(f, q.x, constants.derived);
  }

  GC_HD Element half_tangent_numerator(const Point& p) const {
    if (a_is() == CoefficientA::minus_three) {
      const Element zz = f.sqr(p.z);
      const Element third = f.mul(f.sub(p.x, zz), f.add(p.x, zz));
      return f.add(third, f.half(third));
    }
    const Element xx = f.sqr(p.x);
    return f.add(xx, f.half(a_is() == CoefficientA::zero ? xx : plus_a_z4(xx, f.sqr(p.z))));
  }

  /// Returns sum + a Z^4, given Z^2.
  GC_HD Element plus_a_z4(const Element& sum, const Element& zz) const {
    if (a_is() == CoefficientA::zero) return sum;
    const Element z4 = f.sqr(zz);
    if (kA == CoefficientA::minus_three) return f.sub(f.tighten(f.sub(sum, z4)), f.add(z4, z4));
    return f.add(sum, f.mul(constants.a, z4));
  }

  GC_HD Point chord_over(const Element& z, const Affine& p, const Affine& q) const {
    const Chord line = chord<false>(p, q);
    return {line.sum.x, line.sum.y, f.mul(line.run, z)};
  }

  /// Adds two points, neither the identity, that have the same Z.
  ///
  /// The slope (x1^2 + x1 x2 + x2^2 + a) / (y1 + y2) serves chords and tangents alike (Brier and Joye,
  /// 2002). Where y1 + y2 = 0, the chord's (y1 - y2) / (x1 - x2) takes over, and its denominator is zero
  /// just when the sum is the identity. Then x3 = slope^2 - (x1 + x2), and
  /// 2 y3 = slope (x1 + x2 - 2 x3) - (y1 + y2).
  GC_HD Point add_over(const Element& z, const Element& zz, const Affine& p, const Affine& q) const {
    const Element x_sum = f.add(p.x, q.x);
    const Element y_sum = f.add(p.y, q.y);
    const Mask opposite = f.is_zero(y_sum);
    const Element unified = plus_a_z4(f.sub(f.sqr(x_sum), f.mul(p.x, q.x)), zz);
    const Element rise = choose(opposite, f.add(p.y, p.y), unified);
    const Element run = choose(opposite, f.sub(p.x, q.x), y_sum);

    const Element run_squared = f.sqr(run);
    const Element scaled_x_sum = f.mul(x_sum, run_squared);
    const Element scaled_y_sum = choose(opposite, Element{}, f.sqr(run_squared));
    const Element x = f.tighten(f.sub(f.sqr(rise), scaled_x_sum));
    const Element y = f.half(f.sub(f.mul(rise, f.sub(scaled_x_sum, f.add(x, x))), scaled_y_sum));
    return {x, y, f.mul(run, z)};
  }
};

}  // namespace gpucrypt
