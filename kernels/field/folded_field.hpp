// The fields of 2^255 - 19 and of secp256k1, in which 2^256 is a small number.
#pragma once

#include "kernels/bignum/product.hpp"
#include "kernels/field/field.hpp"
#include "kernels/field/limb_sums.hpp"

namespace gpucrypt {

/// Modulo p = 2^Bits - C. An element is any number below 2^256, and whatever overflows comes back in,
/// times the fold 2^256 mod p. A product costs 8 wide multiplies more than its schoolbook form.
template <int Bits, DoubleLimb C>
class FoldedField {
 public:
  static constexpr int kLimbs = 8;
  using Limbs = Uint<8>;

  struct Constants {};

  struct Element {
    Limbs residue;
  };

  static Constants constants_for(const Limbs& /*prime*/) { return {}; }

  GC_HD explicit FoldedField(const Constants& /*none*/) {}

  GC_HD Element from_limbs(const Limbs& n) const { return {n}; }
  GC_HD Element one() const { return {{{1}}}; }
  GC_HD Element tighten(const Element& a) const { return a; }
  GC_HD Element half(const Element& a) const { return {halve(a.residue, modulus())}; }

  GC_HD Limbs to_limbs(const Element& a) const {
    const Limbs once = subtract_once(a.residue, 0, modulus());
    return Bits == 256 ? once : subtract_once(once, 0, modulus());
  }

  GC_HD Mask is_zero(const Element& a) const {
    const Limbs below_2p = Bits == 256 ? a.residue : subtract_once(a.residue, 0, modulus());
    return gpucrypt::is_zero(below_2p) | equal(below_2p, modulus());
  }

  GC_HD Element add(Element a, const Element& b) const {
    const Limb carry = add_in_place(a.residue, b.residue);
    return add_folded(a.residue, folds(carry));
  }

  /// A second borrow leaves a number within one fold of 2^256, so the third subtraction is short.
  GC_HD Element sub(Element a, const Element& b) const {
    const Mask borrowed = subtract_in_place(a.residue, b.residue);
    const Mask again = subtract_at<0>(a.residue, fold_if(borrowed));
    Uint<kFoldLimbs> low = slice<kFoldLimbs>(a.residue);
    subtract_in_place(low, fold_if(again));
    return with_low_limbs(a.residue, low);
  }

  GC_HD Element mul(const Element& a, const Element& b) const {
    return reduce(multiply(a.residue, b.residue));
  }

  GC_HD Element sqr(const Element& a) const { return reduce(square(a.residue)); }

  GC_HD Element mul_small(const Element& a, Limb factor) const requires(Bits == 255) {
    const Uint<9> product = multiply(a.residue, Uint<1>{{factor}});
    return add_folded(slice<8>(product), folds(product[8]));
  }

 private:
  static constexpr DoubleLimb kFold = C << (256 - Bits);
  static constexpr Limb kFoldLow = static_cast<Limb>(kFold);
  static constexpr int kFoldLimbs = kFold == kFoldLow ? 1 : 2;
  static_assert((Bits == 255 || Bits == 256) && kFold >> kLimbBits <= 1 && kFoldLow < 1024);

  GC_HD static Limbs modulus() {
    constexpr DoubleLimb kLow = 0 - C;
    return {{static_cast<Limb>(kLow), kLow >> kLimbBits, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U >> (256 - Bits)}};
  }

  /// `count` times the fold, for a count below 2^22.
  GC_HD static Uint<kFoldLimbs> folds(Limb count) {
    return slice<kFoldLimbs>(Uint<2>{{count * kFoldLow, count}});
  }

  GC_HD static Uint<kFoldLimbs> fold_if(Mask condition) { return keep_if(condition, folds(1)); }

  template <int N>
  GC_HD static Element with_low_limbs(Limbs a, const Uint<N>& low) {
    GC_UNROLL
    for (int i = 0; i < N; ++i) a[i] = low[i];
    return {a};
  }

  /// Needs `small` at least one fold short of filling its limbs. After a carry, less than `small` is left,
  /// so folding that carry in touches no other limbs.
  template <int N>
  GC_HD static Element add_folded(Limbs a, const Uint<N>& small) {
    const Limb carry = add_at<0>(a, small);
    Uint<N> low = slice<N>(a);
    add_at<0>(low, folds(carry));
    return with_low_limbs(a, low);
  }

  GC_HD static Element reduce(const Uint<16>& t) {
    const Limbs high = slice<8>(t, 8);
    Uint<9> sum = multiply(high, Uint<1>{{kFoldLow}}, slice<8>(t));
    if constexpr (kFoldLimbs == 1) {
      return add_folded(slice<8>(sum), folds(sum[8]));
    } else {
      // What is now above 2^256 has 33 bits: carry 2^32 + sum[8].
      const Limb carry = add_at<1>(sum, high);
      const DoubleLimb low = DoubleLimb{sum[8]} * kFoldLow;
      Uint<3> folded{{static_cast<Limb>(low), static_cast<Limb>(low >> kLimbBits) + carry * kFoldLow, carry}};
      add_at<1>(folded, slice<1>(sum, 8));
      return add_folded(slice<8>(sum), folded);
    }
  }
};

using Curve25519Field = FoldedField<255, 19>;
using Secp256k1Field = FoldedField<256, (DoubleLimb{1} << 32) + 977>;

}  // namespace gpucrypt
