// Montgomery multiplication modulo p^2, on two digits in the residue number system of p. Matrices grow with
// the square of the modulus, so two reductions modulo p cost half of one modulo p^2. The notation is that of
// multiplier.hpp.
//
// A number is a - b p. Reducing a a' finds a q with a a' = r M - q p, so modulo p^2
//
//     (a - b p) (a' - b' p) / M = r - p (a b' + a' b + q) / M,
//
// and the second digit is a reduction modulo p again. It needs q only in residues, and the lane has those
// in time: modulo m_i, q is a constant multiple of t_i, and modulo n_j of the first digit's sum of bytes.
// So a and b are the two rows of one matrix product.
//
// Why digits stay short. Here both bases are at least 4 B, so b < 2 B^2 / M + S + S p <= B.
//
// Why nothing overflows. The second digit's sum has two products below 2^62, and q's share, which is below
// 2^61 modulo m and 2^60 modulo n. So redc leaves less than 2^31 + e, where e is 2^29 + m or 2^28 + 2^30.
// The largest multiple of the small modulus up to 2^31 is at least e, and taking it off is enough.
#pragma once

#include "kernels/rns/multiplier.hpp"

namespace gpucrypt {

/// Four lanes share one number. Needs p coprime to N as well. Otherwise it keeps the contract of `Rns`.
template <class Size>
class RnsSquareModulus : Rns<Size> {
  using Base = Rns<Size>;
  using typename Base::Both;

 public:
  using Base::Base, Base::index, Base::kLaneLimbs, Base::kSharedBytes, Base::layout;
  using typename Base::Value;

  static_assert(Size::kDigits == 2);

  /// Returns x / M mod p^2 for the x of 2 `bits` bits at `number(0)`. That is too long for a digit, but not
  /// for a product, so it is reduced as one, with the scales for the other factor.
  template <class Number>
  GC_HD Value enter(const Number& number) const {
    const Quad* const limbs = number(0);
    Value x{};
    GC_ROLLED
    for (int i = 0; i < layout().limbs(); ++i) {
      const Limb limb = limbs[i / 4].limbs[i % 4];
      GC_UNROLL
      for (int slot = 0; slot < Size::kSlots; ++slot) {
        this->shift_in(x[index(kBaseM, slot, 0)], limb, kBaseM, slot);
        this->shift_in(x[index(kBaseN, slot, 0)], limb, kBaseN, slot);
      }
    }
    return multiply(x, [this](int quad) { return Uint<4>{{scale(2 * quad), 0, scale(2 * quad + 1), 0}}; });
  }

  template <class Factor>
  GC_HD Value multiply(const Value& x, const Factor& y) const {
    const auto in_m = [this](const Both& a, const Both& b, int slot) {
      const Limb t = Base::redc_product(a[0], b[0], this->modulus(kBaseM, slot));
      return Both{{t, second_digit(a, b, t, 0, 0, kBaseM, slot)}};
    };
    const auto in_n = [this](const Both& a, const Both& b, const Both& low, const Both& high, int slot) {
      const RnsModulus n = this->modulus(kBaseN, slot);
      const Limb q = Base::redc(low[0], high[0], n);
      return Both{{Base::redc_sum(low[0], high[0], a[0], b[0], n),
                   second_digit(a, b, q, low[1], high[1], kBaseN, slot)}};
    };
    return this->multiply_slots(x, y, in_m, in_n);
  }

  GC_HD Value square(const Value& x) const {
    return multiply(x, [&x](int quad) { return slice<4>(x, 4 * quad); });
  }

  /// Returns this lane's part of (a - b p) M, reduced modulo p^2. The second digit's weights have the -p.
  template <class Stored>
  GC_HD Uint<kLaneLimbs> leave(const Stored& x, int /*number*/, const SharedModulus& p_squared) const {
    Uint<kLaneLimbs> sum{};
    GC_ROLLED
    for (int row = 0; row < 2; ++row) {
      const Uint<kLaneLimbs> term = Base::leave(x, row, p_squared);
      sum = Montgomery<kLaneLimbs>(Lanes(Base::kLanes), p_squared).add(sum, term);
    }
    return sum;
  }

 private:
  /// Of slot `at` among those of both bases.
  GC_HD Limb scale(int at) const { return this->scales(at % Size::kSlots).entry[at / Size::kSlots]; }

  /// Returns the residue of a b' + a' b + q, plus what `low` and `high` bring.
  GC_HD Limb second_digit(const Both& x, const Both& y, Limb q, Limb low, Limb high, RnsBase base,
                          int slot) const {
    const RnsModulus c = this->modulus(base, slot);
    const int place = layout().carry_place(base, slot);
    AddChain().multiply_add(low, high, x[0], y[1]);
    AddChain().multiply_add(low, high, x[1], y[0]);
    AddChain().multiply_add(low, high, q, this->of_moduli(place));
    GC_VERIFY(DoubleLimb{high} + c.value < DoubleLimb{1} << kLimbBits);
    AddChain().multiply_add(low, high, low * c.negated_inverse, c.value);
    const Limb residue = high - (high >> 31) * this->of_moduli(place + 1);
    GC_VERIFY(residue < 1U << 31);
    return residue;
  }
};

}  // namespace gpucrypt
