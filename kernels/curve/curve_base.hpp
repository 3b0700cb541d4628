// What the three forms of curve have in common: their constants, and square roots for decompression.
//
// Each form is a class over a `PrimeField`. All have:
//   Point                    projective; every point of the group has a representation
//   identity()
//   from_affine(a)           for a point that `contains` accepts
//   contains(a), decompress(a, odd)
//   rescaled(p, factor)      the same point in other coordinates, for a factor other than zero
//   denominator(p)           zero if the point has no affine coordinates
//   affine(p, inverse)       given the inverse of the denominator
//
// Weierstrass and Edwards curves also have the group law, right for all operands and in constant time:
//   twice(p, times)          for times of 1 or more
//   negative(p), add(p, q), add_mixed(p, addend, summands, use)
//   Addend                   a point as tables hold it, with identity_addend(), negate_if(), lift() and
//                            addend(p, inverse, denominator is zero)
#pragma once

#include "kernels/curve/numbers.hpp"
#include "kernels/curve/operations.hpp"
#include "kernels/field/powers.hpp"

namespace gpucrypt {

/// What becomes of the sum of `add_mixed`. An Edwards point that is only doubled needs no T.
enum class Use { any, doubling };

template <class Curve>
concept HasGroupLaw = requires {
  typename Curve::Addend;
};

template <class Curve>
concept HasEndomorphism = requires(const Curve curve, typename Curve::Addend q) {
  curve.endomorphism(q);
};

/// For contracts: true if the denominator is one or zero, as `DecodePoints` leaves it.
template <class Curve>
bool is_level(const Curve& curve, const typename Curve::Point& point) {
  const auto denominator = curve.denominator(point);
  return (curve.f.is_zero(denominator) | same_element(curve.f, denominator, curve.f.one())).reveal();
}

/// `CurveNumbers` in a field's own representation.
template <PrimeField F>
struct CurveConstants {
  using Element = typename F::Element;

  alignas(16) typename F::Constants field;
  alignas(16) Uint<F::kLimbs> prime;
  alignas(16) Element a;
  alignas(16) Element b;
  alignas(16) Element derived;
  alignas(16) Element root_of_unity;
  alignas(16) Element beta;
  CurveFacts facts;

  explicit CurveConstants(const CurveNumbers& numbers)
      : field(F::constants_for(slice<F::kLimbs>(numbers.prime))),
        prime(slice<F::kLimbs>(numbers.prime)),
        a(element(numbers.a)),
        b(element(numbers.b)),
        derived(element(numbers.derived)),
        root_of_unity(element(numbers.root_of_unity)),
        beta(element(numbers.beta)),
        facts(numbers.facts) {
    GC_VERIFY(fits_bits(numbers.prime, kLimbBits * F::kLimbs));
  }

  Element element(const WideNumber& number) const {
    GC_VERIFY(is_below(number, slice<WideNumber::kLimbs>(prime)));
    return F(field).from_limbs(slice<F::kLimbs>(number));
  }
};

template <PrimeField F>
class CurveBase {
 public:
  using Field = F;
  using Element = typename F::Element;
  using Constants = CurveConstants<F>;

  struct Affine {
    Element x, y;
  };

  GC_HD explicit CurveBase(const Constants& curve_constants)
      : f(curve_constants.field), constants(curve_constants) {}

  const F f;
  const Constants& constants;

 protected:
  /// Right only if `a` is a square other than zero.
  GC_HD Element inverse_root_vartime(const Element& a) const {
    return inverse_square_root_vartime(f, constants.prime,
                                       {constants.root_of_unity, constants.facts.two_adicity}, a);
  }

  /// Negates `root` if that gives it the parity asked for. False if nothing does, as for an odd zero.
  GC_HD bool set_parity_vartime(Element& root, bool odd) const {
    if ((f.to_limbs(root)[0] % 2 == 1) == odd) return true;
    root = negate(f, root);
    return !f.is_zero(root).reveal();
  }
};

}  // namespace gpucrypt
