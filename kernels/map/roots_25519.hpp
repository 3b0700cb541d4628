// Square roots and signs modulo 2^255 - 19, as RFC 9496 defines them.
#pragma once

#include "kernels/field/power_chain.hpp"

namespace gpucrypt {

template <PrimeField F>
struct Roots25519 {
  using Field = OutOfLine<F>;
  using Element = typename F::Element;

  struct Root {
    Element value;  ///< Not negative.
    Mask is_square;
  };

  alignas(16) Element i;  ///< The root of -1 that is not negative: 2^((p - 1) / 4).
  PowerChain eighth;      ///< (p - 5) / 8

  Roots25519(const Field& f, const Uint<8>& prime) : eighth(prime, 3) {
    const Element two = f.from_limbs({{2}});
    i = f.mul(f.sqr(chain_power(f, two, eighth)), two);
    GC_VERIFY(f.is_zero(f.add(f.sqr(i), f.one())).reveal() && !is_negative(f, i).reveal());
  }

  /// The root of u / v if that has one, else of i u / v. Zero if u or v is; only u = 0 then counts as a
  /// square.
  ///
  /// r = u v^3 (u v^7)^((p - 5) / 8) leaves v r^2 as u times a fourth root of unity, and r i negates that.
  GC_HD Root of_ratio(const Field& f, const Element& u, const Element& v) const {
    const Element v2 = f.sqr(v);
    const Element uv3 = f.mul(f.mul(u, v), v2);
    const Element r = f.mul(uv3, chain_power(f, f.mul(uv3, f.sqr(v2)), eighth));
    const Element check = f.mul(v, f.sqr(r));
    const Mask is_minus_u = f.is_zero(f.add(check, u));
    const Mask turns = is_minus_u | f.is_zero(f.add(check, f.mul(u, i)));
    return {absolute(f, choose(turns, f.mul(r, i), r)), is_minus_u | same_element(f, check, u)};
  }

  GC_HD static Mask is_negative(const Field& f, const Element& a) { return Mask::from_bit(f.to_limbs(a)[0]); }

  GC_HD static Element negate_if(const Field& f, Mask condition, const Element& a) {
    return choose(condition, negate(f, a), a);
  }

  GC_HD static Element absolute(const Field& f, const Element& a) {
    return negate_if(f, is_negative(f, a), a);
  }
};

}  // namespace gpucrypt
