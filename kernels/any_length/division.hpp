// Long division and Lehmer's extended Euclid, for numbers in memory. Nothing here is constant-time.
//
// Both only ever underestimate a quotient, so no number goes negative and no step has to be undone. Every
// lane of a number makes the same estimates; a number that is finished subtracts zero until its warp is.
#pragma once

#include "kernels/any_length/long_arithmetic.hpp"

namespace gpucrypt {

/// A number with its length in bits.
struct Measured {
  Stored number;
  int length;

  GC_HD explicit Measured(const Stored& value) : number(value), length(value.length_vartime()) {}

  /// After the number has been replaced by one that is no larger.
  GC_HD void shrink_to(const Stored& value) {
    number = value;
    length = value.length_vartime(length);
  }

  GC_HD DoubleLimb bits_from(int first) const {
    const Uint<2> bits = number.bits_from<2>(first);
    return DoubleLimb{bits[1]} << kLimbBits | bits[0];
  }
};

GC_HD bool less_vartime(const Measured& u, const Measured& v) {
  if (u.length != v.length) return u.length < v.length;
  int index = u.length / kLimbBits;
  while (index > 0 && u.number.limb(index) == v.number.limb(index)) --index;
  return u.number.limb(index) < v.number.limb(index);
}

/// A multiple of v that is at most u, and takes about 29 bits off it. Zero if u < v or v = 0.
GC_HD Multiple leading_multiple_vartime(const Measured& u, const Measured& v) {
  if (v.length == 0 || less_vartime(u, v)) return {v.number, 0};
  const int shift = u.length - v.length > 31 ? u.length - v.length - 31 : 0;
  const int dropped = v.length - kLimbBits;
  const DoubleLimb quotient = u.bits_from(dropped + shift) / (v.bits_from(dropped) + 1);
  GC_VERIFY(quotient >> kLimbBits == 0);
  const auto factor = static_cast<Limb>(quotient);
  return {v.number, factor > 0 ? factor : 1, shift};
}

/// Replaces `dividend` by its remainder, and adds the quotient to `quotient` unless that has no size.
GC_HD void divide_vartime(const LongArithmetic& arithmetic, const Writable& dividend, const Stored& divisor,
                          const Writable& quotient = {}) {
  const Quad one{{1}};
  const Measured v(divisor);
  for (Measured u(dividend.value());; u.shrink_to(dividend.value())) {
    const Multiple step = leading_multiple_vartime(u, v);
    if (!Lanes::anywhere(step.factor != 0)) return;
    GC_NO_CARRY(arithmetic.subtract(dividend, dividend.value(), step));
    if (quotient.size != 0)
      arithmetic.add(quotient, quotient.value(), Multiple{{one.limbs, 4}, step.factor, step.shift});
  }
}

/// Several steps of Euclid's algorithm as one: u' = a u - b v 2^shift, and v' = d v - c u.
struct EuclidSteps {
  Limb a, b, c, d;
  int shift;
};

/// Runs Euclid's algorithm on the leading 62 bits of u >= v for as long as those decide it. Where they decide
/// nothing, because v is far shorter or nearly equal, it takes one step of long division.
GC_HD EuclidSteps euclid_steps_vartime(const Measured& u, const Measured& v) {
  GC_VERIFY(!less_vartime(u, v));
  // The whole number lies between value - minus and value + plus, in units of the lowest bit that was kept.
  struct Leading {
    DoubleLimb value;
    DoubleLimb plus = 1;
    DoubleLimb minus = 0;

    GC_HD bool reduce_by(const Leading& other) {
      const DoubleLimb q = value > minus ? (value - minus) / (other.value + other.plus) : 0;
      const Leading next{value - q * other.value, plus + q * other.minus, minus + q * other.plus};
      if (q == 0 || (next.plus | next.minus) >> kLimbBits != 0) return false;
      *this = next;
      return true;
    }
  };
  Leading x{u.bits_from(u.length - 62)};
  Leading y{v.bits_from(u.length - 62)};
  while (y.value != 0 && x.reduce_by(y) && y.reduce_by(x)) {
  }
  if (x.minus != 0) return {Limb(x.plus), Limb(x.minus), Limb(y.minus), Limb(y.plus), 0};
  const Multiple step = leading_multiple_vartime(u, v);
  return {1, step.factor, 0, 1, step.shift};
}

/// Inverts a number modulo any m > 0. Throughout, u = -s a and v = t a modulo m, or both the other way round,
/// and u t + v s = m, which keeps the cofactors s and t at most m.
class Inversion {
 public:
  static constexpr int kNumbers = 5;

  /// `room` holds kNumbers numbers of `limbs` limbs.
  GC_HD Inversion(const LongArithmetic& arithmetic, Limb* room, int limbs)
      : arithmetic_(arithmetic),
        u_{room, limbs},
        v_{room + limbs, limbs},
        s_{room + 2 * limbs, limbs},
        t_{room + 3 * limbs, limbs},
        spare_{room + 4 * limbs, limbs} {}

  /// Writes an inverse of at most m, and returns false if there is none.
  GC_HD bool run_vartime(const Writable& inverse, const Stored& a, const Stored& m) {
    const Quad one{{1}};
    arithmetic_.copy(u_, m);
    arithmetic_.copy(v_, a);
    arithmetic_.copy(s_, Stored{});
    arithmetic_.copy(t_, Stored{one.limbs, 4});
    Measured u(u_.value());
    Measured v(v_.value());
    bool negative = true;  // whether u is -s a
    for (;; u.shrink_to(u_.value()), v.shrink_to(v_.value())) {
      if (less_vartime(u, v)) {
        exchange(u, v), exchange(u_, v_), exchange(s_, t_);
        negative = !negative;
      }
      if (!Lanes::anywhere(v.length != 0)) break;
      apply(euclid_steps_vartime(u, v));
    }
    GC_NO_CARRY(arithmetic_.subtract(inverse, negative ? m : s_.value(), negative ? s_.value() : Stored{}));
    return u.length == 1;
  }

 private:
  template <class T>
  GC_HD static void exchange(T& x, T& y) {
    const T old = x;
    x = y;
    y = old;
  }

  GC_HD void apply(const EuclidSteps& by) {
    arithmetic_.subtract(spare_, Multiple{u_.value(), by.a}, Multiple{v_.value(), by.b, by.shift});
    arithmetic_.subtract(v_, Multiple{v_.value(), by.d}, Multiple{u_.value(), by.c});
    exchange(u_, spare_);
    arithmetic_.add(spare_, Multiple{s_.value(), by.a}, Multiple{t_.value(), by.b, by.shift});
    arithmetic_.add(t_, Multiple{t_.value(), by.d}, Multiple{s_.value(), by.c});
    exchange(s_, spare_);
  }

  const LongArithmetic& arithmetic_;
  Writable u_, v_, s_, t_, spare_;
};

}  // namespace gpucrypt
