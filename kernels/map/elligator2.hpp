// Elligator 2 onto Curve25519, and from there to the subgroup of edwards25519 (RFC 9380, section 6.8.2).
#pragma once

#include "kernels/curve/edwards.hpp"
#include "kernels/field/folded_field.hpp"
#include "kernels/map/roots_25519.hpp"
#include "kernels/map/uniform_bytes.hpp"

namespace gpucrypt {

template <PrimeField F>
class Elligator2Over : public CompleteEdwards<OutOfLine<F>> {
  using Base = CompleteEdwards<OutOfLine<F>>;
  using Roots = Roots25519<F>;

 public:
  using Base::f;
  using typename Base::Constants;
  using typename Base::Element;
  using typename Base::Field;
  using typename Base::Point;

  struct Own {
    Roots roots;
    WideReader<Field, 48> reader;
    alignas(16)
        Element scale;  ///< The root of -(A + 2), which turns the Montgomery curve's x / y into Edwards's x.

    explicit Own(const Constants& curve)
        : roots(Field(curve.field), curve.prime), reader(Field(curve.field)) {
      const Field field(curve.field);
      scale = roots.of_ratio(field, negate(field, field.from_limbs({{kA + 2}})), field.one()).value;
    }
  };

  GC_HD Elligator2Over(const Constants& curve, const Own& own) : Base(curve), own_(own) {}

  GC_HD Point point_from(const UniformBytes& bytes) const {
    Point sum = this->identity();
    GC_ROLLED
    for (int i = 0; i < 2; ++i) {
      const Point point = map(own_.reader.read(f, bytes, i));
      sum = i == 0 ? point : this->add(sum, point);
    }
    return this->twice(sum, 3);
  }

  /// With s = 2 u^2, which is never -1, the cubic g has g(s x) = s g(x) at x = -A / (1 + s). If g(x) is no
  /// square, the root of i g(x) times u (1 - i) is that of s g(x), since (1 - i)^2 = 2 / i.
  GC_HD Point map(const Element& u) const {
    const Element a = f.from_limbs({{kA}});
    const Element minus_a = negate(f, a);
    const Element s = f.mul(f.add(u, u), u);
    const Element below = f.add(s, f.one());
    GC_VERIFY(!f.is_zero(below).reveal());
    const Element below2 = f.sqr(below);
    const Element g = f.mul(minus_a, f.sub(below2, f.mul(f.sqr(a), s)));
    const auto [root, is_first] = own_.roots.of_ratio(f, g, f.mul(below2, below));

    const Element above = choose(is_first, minus_a, f.mul(minus_a, s));
    Element y = choose(is_first, root, f.mul(f.mul(root, u), f.sub(f.one(), own_.roots.i)));
    y = Roots::negate_if(f, Roots::is_negative(f, y) ^ is_first, y);

    // The one point with y = 0 is that of u = 0, and it goes to the identity.
    const Point point = this->from_ratios({f.mul(own_.scale, above), f.mul(below, y)},
                                          {f.sub(above, below), f.add(above, below)});
    return choose(f.is_zero(point.z), this->identity(), point);
  }

 private:
  static constexpr Limb kA = 486662;

  const Own& own_;
};

class Elligator2 : public Elligator2Over<Curve25519Field> {
  using Elligator2Over::Elligator2Over;
};

}  // namespace gpucrypt
