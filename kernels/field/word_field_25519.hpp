// Arithmetic modulo 2^255 - 19 in five words of 51 bits, for a CPU alone.
#pragma once

#include <array>

#include "kernels/field/field.hpp"
#include "kernels/target/words.hpp"

namespace gpucrypt {

/// The words have room to spare, so sums carry nothing. With u = 2^51, each word of a tight element is at
/// most u + 2^18, and `sub` adds 3 p, whose words exceed two of those. By the rules of `PrimeField` a word is
/// then below 10.1 u in any operand: one tight element and three subtractions.
class WordField25519 {
  static constexpr int kWords = 5;
  static constexpr int kRadixBits = 51;
  static constexpr Word kLowBits = (Word{1} << kRadixBits) - 1;
  static constexpr Word kFold = 19;  ///< 2^255 mod p.

 public:
  static constexpr int kLimbs = 8;
  static constexpr bool kInWords = true;
  using Element = std::array<Word, kWords>;
  struct Constants {};

  static Constants constants_for(const Uint<kLimbs>& /*prime*/) { return {}; }
  explicit WordField25519(const Constants& /*none*/) {}

  Element one() const { return {1}; }

  Element from_limbs(const Uint<kLimbs>& n) const {
    const auto w = unflatten<std::array<Word, 4>>(n);
    GC_VERIFY(w[3] >> (kWordBits - 1) == 0);
    return {w[0] & kLowBits, (w[0] >> 51 | w[1] << 13) & kLowBits, (w[1] >> 38 | w[2] << 26) & kLowBits,
            (w[2] >> 25 | w[3] << 39) & kLowBits, w[3] >> 12};
  }

  /// A tight a is below 2 p, and at least p just if a + 19 reaches 2^255.
  Uint<kLimbs> to_limbs(const Element& any) const {
    Element a = tighten(any);
    Word carry = kFold;
    for (const Word word : a) carry = (word + carry) >> kRadixBits;
    carry *= kFold;
    for (Word& word : a) {
      word += carry;
      carry = word >> kRadixBits;
      word &= kLowBits;
    }
    return flatten(std::array{a[0] | a[1] << 51, a[1] >> 13 | a[2] << 38, a[2] >> 26 | a[3] << 25,
                              a[3] >> 39 | a[4] << 12});
  }

  Mask is_zero(const Element& a) const { return gpucrypt::is_zero(to_limbs(a)); }

  Element add(const Element& a, const Element& b) const {
    return each_word([&](int i) { return a[i] + b[i]; });
  }

  Element sub(const Element& a, const Element& b) const {
    return each_word([&](int i) {
      const Word of_3p = 3 * (i == 0 ? kLowBits + 1 - kFold : kLowBits);
      GC_VERIFY(b[i] <= of_3p);
      return a[i] + of_3p - b[i];
    });
  }

  Element tighten(const Element& a) const {
    return each_word([&](int i) {
      return (a[i] & kLowBits) + (i == 0 ? kFold * (a[kWords - 1] >> kRadixBits) : a[i - 1] >> kRadixBits);
    });
  }

  Element mul_small(const Element& a, Limb factor) const {
    return from_columns([&](int k) { return DoubleWord{a[k]} * factor; });
  }

  /// The products beyond the top word come round to the bottom, times 19.
  [[gnu::noinline]] Element mul(const Element& a, const Element& b) const {
    return from_columns([&](int k) {
      DoubleWord sum = 0;
      GC_UNROLL_WORDS
      for (int i = 0; i < kWords; ++i)
        sum += DoubleWord{a[i]} * (i <= k ? b[k - i] : kFold * b[kWords + k - i]);
      return sum;
    });
  }

  [[gnu::noinline]] Element sqr(const Element& a) const {
    return from_columns([&](int k) {
      DoubleWord sum = 0;
      GC_UNROLL_WORDS
      for (int i = 0; i < kWords; ++i) {
        const int j = (kWords + k - i) % kWords;
        if (i <= j) sum += DoubleWord{i < j ? 2 * a[i] : a[i]} * (i <= k ? a[j] : kFold * a[j]);
      }
      return sum;
    });
  }

 private:
  template <class WordAt>
  [[gnu::always_inline]] static Element each_word(WordAt word_at) {
    return {word_at(0), word_at(1), word_at(2), word_at(3), word_at(4)};
  }

  /// A column is at most 77 (10.1 u)^2, which is below 2^115, so its carry fits a word. The top one has no
  /// factor of 19, and its carry is below 2^60; nineteen times that needs two words, and carries 2^14 at
  /// most.
  template <class ColumnAt>
  [[gnu::always_inline]] static Element from_columns(ColumnAt column_at) {
    Element result;
    Word carry = 0;
    GC_UNROLL_WORDS
    for (int k = 0; k < kWords; ++k) {
      const DoubleWord column = column_at(k) + carry;
      GC_VERIFY(column >> (kWordBits + kRadixBits) == 0);
      result[k] = static_cast<Word>(column) & kLowBits;
      carry = static_cast<Word>(column >> kRadixBits);
    }
    const DoubleWord lowest = DoubleWord{carry} * kFold + result[0];
    result[0] = static_cast<Word>(lowest) & kLowBits;
    result[1] += static_cast<Word>(lowest >> kRadixBits);
    return result;
  }
};

}  // namespace gpucrypt
