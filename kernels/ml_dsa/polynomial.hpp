// Polynomials as they lie in memory.
#pragma once

#include "kernels/ml_dsa/modular.hpp"
#include "kernels/target/bytes.hpp"

namespace gpucrypt::ml_dsa {

/// A polynomial, or one thread's share of it.
template <int Count>
struct __attribute__((aligned(16), may_alias)) Coefficients {
  Coefficient values[Count];

  GC_HD Coefficient& operator[](int i) { return values[i]; }
  GC_HD Coefficient operator[](int i) const { return values[i]; }
};

using Polynomial = Coefficients<kDegree>;

/// A bit for each coefficient.
struct alignas(16) Bitmap {
  Limb limbs[kDegree / kLimbBits];
};

/// A polynomial whose coefficients are 0, 1 or -1.
struct Challenge {
  Bitmap is_nonzero;
  Bitmap is_negative;
};

/// Every part of a key or a signature starts at a multiple of 16 bytes, and so is read and written in words.
template <class Word>
struct __attribute__((may_alias)) Aligned {
  Word word;
};

template <class Word>
GC_HD Word word_at(const Byte* bytes, int i) {
  return reinterpret_cast<const Aligned<Word>*>(bytes)[i].word;
}

template <class Word>
GC_HD void set_word(Byte* bytes, int i, Word word) {
  reinterpret_cast<Aligned<Word>*>(bytes)[i].word = word;
}

/// Limb `index` of a packed polynomial, whose coefficient i is `at(i)` and has `bits`.
template <class At>
GC_HD Limb packed_limb(int index, int bits, At at) {
  const bool lies_within = kLimbBits % bits == 0;
  int i = lies_within ? kLimbBits / bits * index : kLimbBits * index / bits;
  int place = lies_within ? 0 : i * bits - kLimbBits * index;
  Limb limb = static_cast<Limb>(at(i)) >> -place;
  for (place += bits; place < kLimbBits; place += bits) limb |= static_cast<Limb>(at(++i)) << place;
  return limb;
}

}  // namespace gpucrypt::ml_dsa
