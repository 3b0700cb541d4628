// The group law of a x^2 + y^2 = 1 + d x^2 y^2 in extended coordinates: x = X / Z, y = Y / Z, x y = T / Z
// (Hisil, Wong, Carter and Dawson, 2008).
#pragma once

#include "kernels/curve/curve_base.hpp"

namespace gpucrypt {

/// Any twisted Edwards curve. Unless a is a square and d is not, its group has up to four points with
/// Z = 0, of order two or four, and these coordinates hold them too.
template <PrimeField F>
class Edwards : public CurveBase<F> {
 public:
  using CurveBase<F>::CurveBase;
  using CurveBase<F>::f;
  using CurveBase<F>::constants;
  using Element = typename F::Element;
  using Affine = typename CurveBase<F>::Affine;

  struct Point {
    Element x, y, z, t;
  };

  using Addend = Point;

  GC_HD Point identity() const { return {{}, f.one(), f.one(), {}}; }
  GC_HD Point from_affine(const Affine& a) const { return {a.x, a.y, f.one(), f.mul(a.x, a.y)}; }
  GC_HD Point negative(const Point& p) const { return {negate(f, p.x), p.y, p.z, negate(f, p.t)}; }
  GC_HD Point rescaled(const Point& p, const Element& factor) const {
    return {f.mul(p.x, factor), f.mul(p.y, factor), f.mul(p.z, factor), f.mul(p.t, factor)};
  }
  GC_HD Element denominator(const Point& p) const { return p.z; }

  GC_HD Affine affine(const Point& p, const Element& inverse) const {
    return {f.mul(p.x, inverse), f.mul(p.y, inverse)};
  }

  GC_HD bool contains(const Affine& a) const {
    const Ratio xx = x_squared(a.y);
    return same_element(f, f.mul(f.sqr(a.x), xx.below), xx.above).reveal();
  }

  GC_HD bool decompress(Affine& a, bool odd) const {
    const Ratio xx = x_squared(a.y);
    a.x = f.mul(xx.above, this->inverse_root_vartime(f.mul(xx.above, xx.below)));
    return this->set_parity_vartime(a.x, odd);
  }

  GC_HD Addend identity_addend() const { return identity(); }
  GC_HD Point lift(const Addend& q) const { return q; }
  GC_HD Addend addend(const Point& p, const Element& /*inverse*/, Mask /*at_infinity*/) const { return p; }

  GC_HD Addend negate_if(Mask condition, const Addend& q) const { return choose(condition, negative(q), q); }

  GC_HD Point twice(const Point& p, int times = 1) const { return doubled<false>(p, times); }

  GC_HD Point add_mixed(const Point& p, const Addend& q, Summands /*known*/ = {}, Use /*use*/ = {}) const {
    return add(p, q);
  }

  /// 12M. Where the usual law can give 0/0, its dual takes over for 2M more: the two never fail together
  /// (Bernstein and Lange, "A complete set of addition laws for incomplete Edwards curves", 2011).
  GC_HD Point add(const Point& p, const Point& q) const {
    const Element xy = f.mul(p.x, q.y);
    const Element yx = f.mul(p.y, q.x);
    const Element yy = f.mul(p.y, q.y);
    const Element axx = f.mul(constants.a, f.mul(p.x, q.x));
    const Element zz = f.mul(p.z, q.z);
    const Element dtt = f.mul(constants.b, f.mul(p.t, q.t));
    Ratio x{f.add(xy, yx), f.add(zz, dtt)};
    Ratio y{f.sub(yy, axx), f.sub(zz, dtt)};
    if (!constants.facts.has_complete_law) {
      const Element tz = f.mul(p.t, q.z);
      const Element zt = f.mul(p.z, q.t);
      x = choose(is_undefined(x), {f.add(tz, zt), f.add(yy, axx)}, x);
      y = choose(is_undefined(y), {f.sub(tz, zt), f.sub(xy, yx)}, y);
    }
    return from_ratios(x, y);
  }

 protected:
  struct Ratio {
    Element above, below;
  };

  GC_HD Point from_ratios(const Ratio& x, const Ratio& y, Use use = Use::any) const {
    return {f.mul(x.above, y.below), f.mul(y.above, x.below), f.mul(x.below, y.below),
            use == Use::doubling ? Element{} : f.mul(x.above, y.above)};
  }

  /// x3 = 2 X Y / (Y^2 + a X^2) and y3 = (Y^2 - a X^2) / (2 Z^2 - Y^2 - a X^2), for every point. Each
  /// doubling takes 3M + 4S and a multiplication by a; only the last computes T, for 1M.
  template <bool kMinusOne>
  GC_HD Point doubled(Point p, int times) const {
    GC_VERIFY(times >= 1);
    Ratio x;
    Ratio y;
    GC_ROLLED
    do {
      const Element xx = f.sqr(p.x);
      const Element yy = f.sqr(p.y);
      const Element zz = f.sqr(p.z);
      const Element squares = f.add(xx, yy);
      x.above = f.sub(f.sqr(f.add(p.x, p.y)), squares);
      if constexpr (kMinusOne) {
        x.below = f.sub(yy, xx);
        y = {squares, f.sub(f.add(f.add(zz, zz), xx), yy)};
      } else {
        const Element axx = f.mul(constants.a, xx);
        x.below = f.add(yy, axx);
        y = {f.sub(yy, axx), f.sub(f.add(zz, zz), x.below)};
      }
      p = from_ratios(x, y, Use::doubling);
    } while (--times > 0);
    p.t = f.mul(x.above, y.above);
    return p;
  }

 private:
  GC_HD Mask is_undefined(const Ratio& r) const { return f.is_zero(r.above) & f.is_zero(r.below); }

  GC_HD Ratio x_squared(const Element& y) const {
    const Element yy = f.sqr(y);
    return {f.tighten(f.sub(f.one(), yy)), f.sub(constants.a, f.mul(constants.b, yy))};
  }
};

/// A curve with a = -1 and a complete law, whose table entries are affine and add in 7M.
template <PrimeField F>
class CompleteEdwards : public Edwards<F> {
 public:
  using Edwards<F>::Edwards;
  using Edwards<F>::f;
  using Edwards<F>::constants;
  using Element = typename F::Element;
  using Point = typename Edwards<F>::Point;

  struct Addend {
    Element sum;         ///< y + x
    Element difference;  ///< y - x
    Element product;     ///< 2 d x y
  };

  GC_HD Addend identity_addend() const { return {f.one(), f.one(), {}}; }

  /// Scaled by four: (4 x, 4 y, 4, 2 x 2 y).
  GC_HD Point lift(const Addend& q) const {
    const Element two_x = f.tighten(f.sub(q.sum, q.difference));
    const Element two_y = f.add(q.sum, q.difference);
    const Element two = f.add(f.one(), f.one());
    return {f.tighten(f.add(two_x, two_x)), f.tighten(f.add(two_y, two_y)), f.tighten(f.add(two, two)),
            f.mul(two_x, two_y)};
  }

  GC_HD Addend addend(const Point& p, const Element& inverse, [[maybe_unused]] Mask at_infinity) const {
    GC_VERIFY(!at_infinity.reveal());
    return {f.mul(f.add(p.y, p.x), inverse), f.mul(f.sub(p.y, p.x), inverse),
            f.mul(f.mul(p.t, inverse), constants.derived)};
  }

  GC_HD Addend negate_if(Mask condition, const Addend& q) const {
    return choose(condition, {q.difference, q.sum, negate(f, q.product)}, q);
  }

  GC_HD Point twice(const Point& p, int times = 1) const { return this->template doubled<true>(p, times); }

  GC_HD Point add_mixed(const Point& p, const Addend& q, Summands /*known*/ = {}, Use use = Use::any) const {
    const Element sums = f.mul(f.add(p.y, p.x), q.sum);
    const Element differences = f.mul(f.sub(p.y, p.x), q.difference);
    const Element products = f.mul(p.t, q.product);
    const Element two_z = f.add(p.z, p.z);
    return this->from_ratios({f.sub(sums, differences), f.add(two_z, products)},
                             {f.add(sums, differences), f.sub(two_z, products)}, use);
  }
};

}  // namespace gpucrypt
