// Sums and products of the 64-bit words that only a CPU has. Nothing here branches on a value.
#pragma once

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <utility>

#include "kernels/target/mask.hpp"

// GCC keeps an array of words in registers only if the loops over it are unrolled.
#define GC_UNROLL_WORDS _Pragma("GCC unroll 18")

namespace gpucrypt {

using Word = unsigned long long;  // The type that the intrinsics take
__extension__ using DoubleWord = unsigned __int128;

inline constexpr int kWordBits = 64;

/// All ones or all zeros.
inline Word word_mask(Mask condition) { return Word{condition.bits()} << kLimbBits | condition.bits(); }

/// `carry` is 0 or 1, before and after.
[[gnu::always_inline]] inline Word add_words(Word a, Word b, Byte& carry) {
#ifdef __x86_64__
  Word sum = 0;
  carry = _addcarry_u64(carry, a, b, &sum);
  return sum;
#else
  const DoubleWord sum = DoubleWord{a} + b + carry;
  carry = static_cast<Byte>(sum >> kWordBits);
  return static_cast<Word>(sum);
#endif
}

[[gnu::always_inline]] inline Word subtract_words(Word a, Word b, Byte& borrow) {
#ifdef __x86_64__
  Word difference = 0;
  borrow = _subborrow_u64(borrow, a, b, &difference);
  return difference;
#else
  const DoubleWord difference = DoubleWord{a} - b - borrow;
  borrow = static_cast<Byte>(difference >> kWordBits) & 1;
  return static_cast<Word>(difference);
#endif
}

/// A column of products, in three words.
class WordColumn {
 public:
  [[gnu::always_inline]] void add_product(Word a, Word b) {
    const DoubleWord product = DoubleWord{a} * b;
    Byte carry = 0;
    low_ = add_words(low_, static_cast<Word>(product), carry);
    middle_ = add_words(middle_, static_cast<Word>(product >> kWordBits), carry);
    high_ = add_words(high_, 0, carry);
  }

  [[gnu::always_inline]] void add_twice(const WordColumn& other) {
    for (int time = 0; time < 2; ++time) {
      Byte carry = 0;
      low_ = add_words(low_, other.low_, carry);
      middle_ = add_words(middle_, other.middle_, carry);
      high_ = add_words(high_, other.high_, carry);
    }
  }

  Word low() const { return low_; }

  /// Returns the low word, and leaves the carry into the next column.
  Word shift() { return std::exchange(low_, std::exchange(middle_, std::exchange(high_, 0))); }

 private:
  Word low_ = 0;
  Word middle_ = 0;
  Word high_ = 0;
};

}  // namespace gpucrypt
