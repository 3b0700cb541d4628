// Arithmetic modulo any odd number in words of 64 bits, for a CPU alone.
#pragma once

#include <array>

#include "kernels/field/montgomery_field.hpp"
#include "kernels/target/words.hpp"

namespace gpucrypt {

/// Holds x as x R mod p, below p, for R = 2^(32 N).
template <int N>
class WordField {
  static_assert(N % 2 == 0, "two limbs make a word");
  static constexpr int kWords = N / 2;

 public:
  static constexpr int kLimbs = N;
  static constexpr bool kInWords = true;
  using Element = std::array<Word, kWords>;

  struct Constants {
    Element modulus;
    Element r;
    Element r_squared;
    Word negated_inverse;  ///< -1/p mod 2^64.
  };

  /// A step of Newton's iteration doubles the bits of the inverse.
  static Constants constants_for(const Uint<N>& prime) {
    const MontgomeryConstants<N> narrow(prime);
    const auto modulus = unflatten<Element>(prime);
    const Word half_known = narrow.negated_inverse;
    return {modulus, unflatten<Element>(narrow.r), unflatten<Element>(narrow.r_squared),
            half_known * (2 + modulus[0] * half_known)};
  }

  explicit WordField(const Constants& constants) : constants_(&constants) {}

  Element one() const { return constants_->r; }
  Element tighten(const Element& a) const { return a; }
  Element from_limbs(const Uint<N>& n) const { return mul(unflatten<Element>(n), constants_->r_squared); }
  Uint<N> to_limbs(const Element& a) const { return flatten(mul(a, {1})); }
  Mask is_zero(const Element& a) const { return gpucrypt::is_zero(flatten(a)); }

  Element add(const Element& a, const Element& b) const {
    Element sum;
    Byte carry = 0;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) sum[i] = add_words(a[i], b[i], carry);
    return subtract_once(sum, carry);
  }

  Element sub(const Element& a, const Element& b) const {
    Element difference;
    Byte borrow = 0;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) difference[i] = subtract_words(a[i], b[i], borrow);
    add_modulus_if(Mask::from_bit(borrow), difference);
    return difference;
  }

  Element half(Element a) const {
    const Word carry = add_modulus_if(Mask::from_bit(static_cast<Limb>(a[0])), a);
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i)
      a[i] = a[i] >> 1 | (i + 1 < kWords ? a[i + 1] : carry) << (kWordBits - 1);
    return a;
  }

  /// Product scanning with Montgomery's reduction inside it (Koc, Acar and Kaliski, 1996): word k of q makes
  /// column k of a b + q p zero. For any a below R and b below p, that sum over R is below 2 p.
  [[gnu::noinline]] Element mul(const Element& a, const Element& b) const {
    const Element& p = constants_->modulus;
    Element q;
    Element result;
    WordColumn column;
    GC_UNROLL_WORDS
    for (int k = 0; k < kWords; ++k) {
      GC_UNROLL_WORDS
      for (int i = 0; i <= k; ++i) column.add_product(a[i], b[k - i]);
      GC_UNROLL_WORDS
      for (int i = 0; i < k; ++i) column.add_product(q[i], p[k - i]);
      q[k] = column.low() * constants_->negated_inverse;
      column.add_product(q[k], p[0]);
      column.shift();
    }
    GC_UNROLL_WORDS
    for (int k = 0; k < kWords; ++k) {
      GC_UNROLL_WORDS
      for (int i = k + 1; i < kWords; ++i) {
        column.add_product(a[i], b[kWords + k - i]);
        column.add_product(q[i], p[kWords + k - i]);
      }
      result[k] = column.shift();
    }
    return subtract_once(result, column.low());
  }

  Element sqr(const Element& a) const { return mul(a, a); }

 private:
  /// Returns the carry.
  [[gnu::always_inline]] Byte add_modulus_if(Mask condition, Element& a) const {
    Element addend;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) addend[i] = constants_->modulus[i] & word_mask(condition);
    Byte carry = 0;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) a[i] = add_words(a[i], addend[i], carry);
    return carry;
  }

  /// Needs `a` + `top` R below 2 p.
  [[gnu::always_inline]] Element subtract_once(Element a, Word top) const {
    Byte borrow = 0;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) a[i] = subtract_words(a[i], constants_->modulus[i], borrow);
    subtract_words(top, 0, borrow);
    add_modulus_if(Mask::from_bit(borrow), a);
    return a;
  }

  const Constants* constants_;
};

}  // namespace gpucrypt
