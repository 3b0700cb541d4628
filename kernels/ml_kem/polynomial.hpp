// Polynomials of 256 coefficients, and their encodings. A thread works on a polynomial alone. It keeps that in
// memory, 16 bits to a coefficient, and takes 32 at a time into registers. Constant-time.
#pragma once

#include "kernels/bignum/place.hpp"
#include "kernels/ml_kem/field.hpp"

namespace gpucrypt::ml_kem {

/// Before or after the number-theoretic transform.
enum class Domain { ring, ntt };

inline constexpr int kCoefficients = 256;
inline constexpr int kChunkSize = 32;
inline constexpr int kChunks = kCoefficients / kChunkSize;
inline constexpr int kQuadSize = 8;
inline constexpr int kPolynomialQuads = kCoefficients / kQuadSize;

/// Coefficients that lie side by side. With d bits each, they take d limbs.
template <Domain>
struct Chunk {
  int values[kChunkSize];

  GC_HD int& operator[](int i) { return values[i]; }
  GC_HD int operator[](int i) const { return values[i]; }
};

/// Reads N coefficients from the quads `first`, `first` + `step`, and so on.
template <int N>
GC_HD void widen(const Cells& cells, int first, int step, int (&values)[N]) {
  GC_UNROLL_CHUNK
  for (int q = 0; q < N / kQuadSize; ++q) {
    const auto pairs = cells.get<Uint<4>>(first + q * step);
    std::int16_t narrow[kQuadSize];
    std::memcpy(narrow, &pairs, sizeof narrow);
    GC_UNROLL
    for (int i = 0; i < kQuadSize; ++i) values[kQuadSize * q + i] = narrow[i];
  }
}

template <int N>
GC_HD void narrow(const int (&values)[N], const Cells& cells, int first, int step) {
  GC_UNROLL_CHUNK
  for (int q = 0; q < N / kQuadSize; ++q) {
    std::int16_t narrow[kQuadSize];
    GC_UNROLL
    for (int i = 0; i < kQuadSize; ++i) {
      GC_VERIFY(is_within(values[kQuadSize * q + i], INT16_MIN, INT16_MAX));
      narrow[i] = static_cast<std::int16_t>(values[kQuadSize * q + i]);
    }
    Uint<4> pairs;
    std::memcpy(&pairs, narrow, sizeof pairs);
    cells.put(pairs, first + q * step);
  }
}

/// It owns nothing.
template <Domain Of>
struct Polynomial {
  static constexpr int kChunkQuads = kChunkSize / kQuadSize;

  Cells cells;

  GC_HD Chunk<Of> chunk(int index) const {
    Chunk<Of> read;
    widen(cells, index * kChunkQuads, 1, read.values);
    return read;
  }

  GC_HD void set(int index, const Chunk<Of>& chunk) const { narrow(chunk.values, cells, index * kChunkQuads, 1); }
};

/// Transformed polynomials, `step` apart in an array of them: a row or a column of a matrix.
struct Vector {
  Cells cells;
  int first = 0;
  int step = 1;

  GC_HD Polynomial<Domain::ntt> operator[](int i) const { return {cells.part(first + i * step, kPolynomialQuads)}; }
};

/// Number `index` of those that have `Bits` each. On a GPU, `index` must be a constant.
template <int Bits, int N>
GC_HD Limb field_of(const Uint<N>& limbs, int index) {
  const int limb = index * Bits / kLimbBits;
  const int shift = index * Bits % kLimbBits;
  const Limb bits = shift + Bits > kLimbBits ? funnel_right(limbs[limb], limbs[limb + 1], shift) : limbs[limb] >> shift;
  return bits & ~Limb{0} >> (kLimbBits - Bits);
}

/// ByteEncode (algorithm 5) of the 32 numbers `value(i)`.
template <int Bits, class Value>
GC_HD Uint<Bits> encode(Value value) {
  Uint<Bits> limbs{};
  GC_UNROLL_CHUNK
  for (int i = 0; i < kChunkSize; ++i) {
    const auto bits = static_cast<Limb>(value(i));
    GC_VERIFY(bits >> Bits == 0);
    const int shift = i * Bits % kLimbBits;
    limbs[i * Bits / kLimbBits] += bits << shift;
    if (shift + Bits > kLimbBits) limbs[i * Bits / kLimbBits + 1] = bits >> (kLimbBits - shift);
  }
  return limbs;
}

/// Keys have transformed coefficients whole.
inline constexpr int kWholeBits = 12;
using WholeChunk = Uint<kWholeBits>;
inline constexpr int kWholeQuads = kChunks * kQuadsIn<WholeChunk>;

GC_HD WholeChunk encode_whole(const Chunk<Domain::ntt>& chunk) {
  return encode<kWholeBits>([&](int i) { return least_residue(chunk[i]); });
}

/// ByteDecode (algorithm 6), which gives numbers below 2^12.
GC_HD Chunk<Domain::ntt> decode_whole(const WholeChunk& limbs) {
  Chunk<Domain::ntt> chunk;
  GC_UNROLL_CHUNK
  for (int i = 0; i < kChunkSize; ++i) chunk[i] = static_cast<int>(field_of<kWholeBits>(limbs, i));
  return chunk;
}

/// The modulus check (section 7.2), on `polynomials` that lie side by side.
GC_HD Mask are_below_modulus(const Cells& encoded, int polynomials) {
  int signs = 0;
  GC_UNROLL_TWICE
  for (int c = 0; c < polynomials * kChunks; ++c) {
    const Chunk<Domain::ntt> chunk = decode_whole(encoded.get<WholeChunk>(c));
    GC_UNROLL_CHUNK
    for (int i = 0; i < kChunkSize; ++i) signs |= kModulus - 1 - chunk[i];
  }
  return Mask::zero(static_cast<Limb>(signs) >> 31);
}

/// A whole polynomial in registers, with `Bits` for each coefficient. On a GPU, `index` must be a constant.
template <int Bits>
struct Compressed {
  Uint<Bits> chunks[kChunks];

  GC_HD Chunk<Domain::ring> chunk(int index) const {
    Chunk<Domain::ring> values;
    GC_UNROLL_CHUNK
    for (int i = 0; i < kChunkSize; ++i) values[i] = decompress<Bits>(static_cast<int>(field_of<Bits>(chunks[index], i)));
    return values;
  }

  GC_HD void set(int index, const Chunk<Domain::ring>& values) {
    chunks[index] = encode<Bits>([&](int i) { return compress<Bits>(values[i]); });
  }
};

template <Domain Of>
GC_HD Chunk<Of> operator+(Chunk<Of> a, const Chunk<Of>& b) {
  GC_UNROLL
  for (int i = 0; i < kChunkSize; ++i) a[i] += b[i];
  return a;
}

template <Domain Of>
GC_HD Chunk<Of> operator-(Chunk<Of> a, const Chunk<Of>& b) {
  GC_UNROLL
  for (int i = 0; i < kChunkSize; ++i) a[i] -= b[i];
  return a;
}

}  // namespace gpucrypt::ml_kem
