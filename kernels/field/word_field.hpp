// Arithmetic modulo any odd number in words of 64 bits, for a CPU alone.
#pragma once

#include <array>

#include "kernels/field/montgomery_field.hpp"
#include "kernels/target/words.hpp"

namespace gpucrypt {

/// Holds x as x R mod p, below p, for R = 2^(32 N).
///
/// `kSuccessor` may give the words of p + 1, if the lowest is zero. The field then serves that p alone, and
/// spares the products of its other zeros.
template <int N, std::array<Word, N / 2> kSuccessor = std::array<Word, N / 2>{}>
class WordField {
  static_assert(N % 2 == 0, "two limbs make a word");
  static_assert(kSuccessor[0] == 0);
  static constexpr int kWords = N / 2;
  static constexpr bool kIsFixed = kSuccessor != std::array<Word, kWords>{};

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
    GC_VERIFY(!kIsFixed || modulus == kFixedModulus);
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

  [[gnu::always_inline]] Element add(const Element& a, const Element& b) const {
    Element sum;
    Byte carry = 0;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) sum[i] = add_words(a[i], b[i], carry);
    return subtract_once(sum, carry);
  }

  [[gnu::always_inline]] Element sub(const Element& a, const Element& b) const {
    Element difference;
    Byte borrow = 0;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) difference[i] = subtract_words(a[i], b[i], borrow);
    add_modulus_if(Mask::from_bit(borrow), difference);
    return difference;
  }

  [[gnu::always_inline]] Element half(Element a) const {
    const Word carry = add_modulus_if(Mask::from_bit(static_cast<Limb>(a[0])), a);
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i)
      a[i] = a[i] >> 1 | (i + 1 < kWords ? a[i + 1] : carry) << (kWordBits - 1);
    return a;
  }

  /// Takes any `a`, and `b` below p.
  [[gnu::noinline]] Element mul(const Element& a, const Element& b) const {
    return reduce([&](int k, WordColumn& column) __attribute__((always_inline)) {
      GC_UNROLL_WORDS
      for (int i = 0; i < kWords; ++i) {
        if (i <= k && k - i < kWords) column.add_product(a[i], b[k - i]);
      }
    });
  }

  /// Each product of two different words is made once, and doubled.
  [[gnu::noinline]] Element sqr(const Element& a) const {
    return reduce([&](int k, WordColumn& column) __attribute__((always_inline)) {
      WordColumn mixed;
      GC_UNROLL_WORDS
      for (int i = 0; i < kWords; ++i) {
        if (2 * i < k && k - i < kWords) mixed.add_product(a[i], a[k - i]);
      }
      if (k > 0 && k < 2 * kWords - 2) column.add_twice(mixed);
      if (k % 2 == 0) column.add_product(a[k / 2], a[k / 2]);
    });
  }

 private:
  static constexpr Element kFixedModulus = [] {
    Element words = kSuccessor;
    for (Word& word : words) {
      if (word-- != 0) break;
    }
    return words;
  }();

  const Element& modulus() const { return kIsFixed ? kFixedModulus : constants_->modulus; }

  /// Product scanning with Montgomery's reduction inside it (Koc, Acar and Kaliski, 1996): word k of q makes
  /// column k of a b + q p zero. For any a below R and b below p, that sum over R is below 2 p. Where p is
  /// -1 modulo a word, that word of q is the column's own, and dropping it turns q (p + 1) into q p.
  template <class AddProducts>
  [[gnu::always_inline]] Element reduce(AddProducts add_products) const {
    const Element& p = modulus();
    Element q;
    Element result;
    WordColumn column;
    GC_UNROLL_WORDS
    for (int k = 0; k < 2 * kWords; ++k) {
      add_products(k, column);
      GC_UNROLL_WORDS
      for (int j = kWords - 1; j > 0; --j) {
        if (j <= k && k - j < kWords && (!kIsFixed || kSuccessor[j] != 0))
          column.add_product(q[k - j], kIsFixed ? kSuccessor[j] : p[j]);
      }
      if (k >= kWords) {
        result[k - kWords] = column.shift();
      } else if (kIsFixed) {
        q[k] = column.shift();
      } else {
        q[k] = column.low() * constants_->negated_inverse;
        column.add_product(q[k], p[0]);
        column.shift();
      }
    }
    return subtract_once(result, column.low());
  }

  /// Returns the carry.
  [[gnu::always_inline]] Byte add_modulus_if(Mask condition, Element& a) const {
    Element addend;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) addend[i] = modulus()[i] & word_mask(condition);
    Byte carry = 0;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) a[i] = add_words(a[i], addend[i], carry);
    return carry;
  }

  /// Needs `a` + `top` R below 2 p.
  [[gnu::always_inline]] Element subtract_once(Element a, Word top) const {
    Byte borrow = 0;
    GC_UNROLL_WORDS
    for (int i = 0; i < kWords; ++i) a[i] = subtract_words(a[i], modulus()[i], borrow);
    subtract_words(top, 0, borrow);
    add_modulus_if(Mask::from_bit(borrow), a);
    return a;
  }

  const Constants* constants_;
};

using WordFieldP256 = WordField<8, std::array<Word, 4>{0, Word{1} << 32, 0, 0xFFFF'FFFF'0000'0001}>;
using WordFieldP521 = WordField<18, std::array<Word, 9>{0, 0, 0, 0, 0, 0, 0, 0, 1 << 9}>;

}  // namespace gpucrypt
