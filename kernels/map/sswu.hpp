// The simplified map of Shallue, van de Woestijne and Ulas, on Weierstrass curves (RFC 9380, section 6.6).
#pragma once

#include "kernels/curve/weierstrass.hpp"
#include "kernels/field/folded_field.hpp"
#include "kernels/field/nist_fields.hpp"
#include "kernels/field/power_chain.hpp"
#include "kernels/map/uniform_bytes.hpp"

namespace gpucrypt {

/// Needs p = 3 mod 4. The suite's Z is -`kMinusZ`, and its L is `kElementBytes`.
///
/// The map divides by a, so for secp256k1 it goes to y^2 = x^3 + A x + 1771, and a 3-isogeny brings the point
/// home. By Velu's formulas, with t = x - x0, that is
///     x' = (x + v / t + w / t^2) / 9      y' = y (1 - v / t^2 - 2 w / t^3) / 27
/// and it ends on y^2 = x^3 + 7 just for v = A / 5, w = 28 and x0 = -2520 / A.
template <PrimeField F, CoefficientA kA, Limb kMinusZ, int kElementBytes>
class Sswu : public Weierstrass<OutOfLine<F>, kA> {
  using Base = Weierstrass<OutOfLine<F>, kA>;
  static constexpr bool kNeedsIsogeny = kA == CoefficientA::zero;

 public:
  using Base::f;
  using typename Base::Constants;
  using typename Base::Element;
  using typename Base::Point;

  struct Own {
    WideReader<OutOfLine<F>, kElementBytes> reader;
    alignas(16) Element a;
    alignas(16) Element b;
    alignas(16) Element z;
    alignas(16) Element root_of_minus_z;
    alignas(16) Element x0{};
    alignas(16) Element v{};
    alignas(16) Element w{};
    PowerChain quarter;  ///< (p - 3) / 4

    explicit Own(const Constants& curve) : a(curve.a), b(curve.b), quarter(curve.prime, 2) {
      const OutOfLine<F> field(curve.field);
      const auto small = [&](Limb value) { return field.from_limbs({{value}}); };
      reader = decltype(reader)(field);
      z = negate(field, small(kMinusZ));
      root_of_minus_z = field.mul(chain_power(field, small(kMinusZ), quarter), small(kMinusZ));
      GC_VERIFY(curve.prime[0] % 4 == 3 && field.is_zero(field.add(field.sqr(root_of_minus_z), z)).reveal());
      if constexpr (kNeedsIsogeny) {
        a = field.from_limbs({{0x1a444533, 0x405447c0, 0xcb6f0e5d, 0xe953d363, 0xf0f5d272, 0xa08a5558,
                               0xdd661adc, 0x3f8731ab}});
        b = small(1771);
        x0 = negate(field, field.mul(small(2520), invert(field, curve.prime, a)));
        v = field.mul(a, invert(field, curve.prime, small(5)));
        w = small(28);
      }
    }
  };

  GC_HD Sswu(const Constants& curve, const Own& own) : Base(curve), own_(own) {}

  GC_HD Point point_from(const UniformBytes& bytes) const {
    Point sum = this->identity();
    GC_ROLLED
    for (int i = 0; i < 2; ++i) {
      const Point point = map(own_.reader.read(f, bytes, i));
      sum = i == 0 ? point : this->add(sum, point);
    }
    return sum;
  }

  /// With s = Z u^2, the cubic g has g(s x) = s^3 g(x) at x = -b (s^2 + s + 1) / (a (s^2 + s)). As s is no
  /// square, one of the two has a root, and one power finds it. Where s^2 + s = 0, x is b / (a Z).
  GC_HD Point map(const Element& u) const {
    const Element s = f.mul(own_.z, f.sqr(u));
    const Element s2_s = f.add(f.sqr(s), s);
    const Element above = f.mul(own_.b, f.add(s2_s, f.one()));
    const Element below = f.mul(own_.a, choose(f.is_zero(s2_s), own_.z, negate(f, s2_s)));
    GC_VERIFY(!f.is_zero(below).reveal());
    const Element below2 = f.sqr(below);
    const Element below3 = f.mul(below2, below);
    const Element g = f.add(f.mul(f.add(f.sqr(above), f.mul(own_.a, below2)), above), f.mul(own_.b, below3));

    // The root of g / below^3, or of its negative.
    const Element product = f.mul(g, below3);
    const Element root = f.mul(chain_power(f, f.mul(product, f.sqr(below3)), own_.quarter), product);
    const Mask is_first = same_element(f, f.mul(f.sqr(root), below3), g);

    const Element x = choose(is_first, above, f.mul(s, above));
    Element y = choose(is_first, root, f.mul(f.mul(root, own_.root_of_minus_z), f.mul(s, u)));
    y = choose(Mask::from_bit(f.to_limbs(u)[0] ^ f.to_limbs(y)[0]), negate(f, y), y);
    if constexpr (kNeedsIsogeny) {
      const Element t = f.sub(x, f.mul(own_.x0, below));
      const Element t2 = f.sqr(t);
      const Element w_term = f.mul(own_.w, below3);
      const Element both = f.tighten(f.add(f.mul(f.mul(own_.v, below2), t), w_term));
      const Element third = f.mul(below, t);
      return {f.mul(below, f.add(f.mul(x, t2), both)),
              f.mul(f.mul(y, below3), f.sub(f.mul(t2, t), f.add(both, w_term))),
              f.tighten(f.add(f.add(third, third), third))};
    } else {
      return {f.mul(x, below), f.mul(y, below3), below};
    }
  }

 private:
  const Own& own_;
};

template <PrimeField F>
using P256SswuOver = Sswu<F, CoefficientA::minus_three, 10, 48>;
template <PrimeField F>
using P384SswuOver = Sswu<F, CoefficientA::minus_three, 12, 72>;
template <PrimeField F>
using P521SswuOver = Sswu<F, CoefficientA::minus_three, 4, 98>;
template <PrimeField F>
using Secp256k1SswuOver = Sswu<F, CoefficientA::zero, 11, 48>;

class P256Sswu : public P256SswuOver<P256Field> {
  using Sswu::Sswu;
};

class P384Sswu : public P384SswuOver<P384Field> {
  using Sswu::Sswu;
};

class P521Sswu : public P521SswuOver<P521Field> {
  using Sswu::Sswu;
};

class Secp256k1Sswu : public Secp256k1SswuOver<Secp256k1Field> {
  using Sswu::Sswu;
};

}  // namespace gpucrypt
