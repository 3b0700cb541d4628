// The S-box of AES (FIPS 197, section 5.1.1) as a circuit, for 32 bytes at once. It reads no table.
//
// The S-box inverts in GF(256), and then applies an affine map. GF(256) is also GF(16)[y] / (y^2 + y + x^3),
// where GF(16) is GF(2)[x] / (x^4 + x + 1), and there
//
//     1 / (h y + l) = (h y + h + l) / (x^3 h^2 + h l + l^2).
//
// That takes five products in GF(16). The compiler derives the matrices that change the basis.
#pragma once

#include "kernels/bignum/uint.hpp"

namespace gpucrypt::aes {

/// Limb i holds bit i of each of 32 bytes.
using Slices = Uint<8>;

namespace sbox {

/// A linear map on bytes. Its byte i is the image of bit i.
using Matrix = std::uint64_t;

template <class Map>
constexpr Matrix matrix_of(Map map) {
  Matrix matrix = 0;
  for (int i = 0; i < 8; ++i) matrix |= Matrix{map(1U << i) & 0xFF} << 8 * i;
  return matrix;
}

/// In AES's own basis.
constexpr Limb times(Limb a, Limb b) {
  Limb product = 0;
  for (; b != 0; b >>= 1, a = a << 1 ^ (a >> 7) * 0x11B) product ^= (b & 1) * a;
  return product;
}

template <class Map>
constexpr Limb preimage(Limb image, Map map) {
  Limb byte = 0;
  while (map(byte) != image) ++byte;
  return byte;
}

// x and y in AES's basis.
inline constexpr Limb kX = preimage(1, [](Limb x) { return times(times(x, x), times(x, x)) ^ x; });
inline constexpr Limb kY = preimage(times(kX, times(kX, kX)), [](Limb y) { return times(y, y) ^ y; });

/// A byte of the tower has h in its high half.
constexpr Limb from_tower(Limb byte) {
  Limb sum = 0;
  for (int i = 3; i >= 0; --i) sum = times(sum, kX) ^ (byte >> i & 1) ^ (byte >> (4 + i) & 1) * kY;
  return sum;
}

constexpr Limb affine_part(Limb byte) {
  const Limb spread = byte ^ byte << 1 ^ byte << 2 ^ byte << 3 ^ byte << 4;
  return spread ^ spread >> 8;
}

inline constexpr Matrix kIn = matrix_of([](Limb byte) { return preimage(byte, from_tower); });
inline constexpr Matrix kOut = matrix_of([](Limb byte) { return affine_part(from_tower(byte)); });
inline constexpr Limb kAffineConstant = 0x63;

template <Matrix Map, Limb Addend>
GC_HD Slices apply(const Slices& bytes) {
  Slices image;
  GC_UNROLL
  for (int row = 0; row < 8; ++row) {
    image[row] = 0 - (Addend >> row & 1);
    GC_UNROLL
    for (int i = 0; i < 8; ++i) image[row] ^= (Map >> (8 * i + row) & 1) != 0 ? bytes[i] : 0;
  }
  return image;
}

/// 32 elements of GF(16).
struct Nibbles : Uint<4> {
  GC_HD Nibbles operator+(const Nibbles& b) const {
    return {{{limbs[0] ^ b[0], limbs[1] ^ b[1], limbs[2] ^ b[2], limbs[3] ^ b[3]}}};
  }
  GC_HD Nibbles times_x() const { return {{{limbs[3], limbs[0] ^ limbs[3], limbs[1], limbs[2]}}}; }
  GC_HD Nibbles squared() const { return {{{limbs[0] ^ limbs[2], limbs[2], limbs[1] ^ limbs[3], limbs[3]}}}; }

  GC_HD Nibbles operator*(Nibbles b) const {
    Nibbles product{};
    GC_UNROLL
    for (int i = 0; i < 4; ++i, b = b.times_x())
      product = product + Nibbles{{{limbs[i] & b[0], limbs[i] & b[1], limbs[i] & b[2], limbs[i] & b[3]}}};
    return product;
  }

  /// The 14th power, so zero stays zero.
  GC_HD Nibbles inverse() const { return (*this * squared() * squared().squared()).squared(); }
};

}  // namespace sbox

GC_HD Slices substitute(const Slices& bytes) {
  using namespace sbox;
  const Slices tower = apply<kIn, 0>(bytes);
  const Nibbles l{slice<4>(tower)};
  const Nibbles h{slice<4>(tower, 4)};
  const Nibbles scale = (h.squared().times_x().times_x().times_x() + h * l + l.squared()).inverse();
  return apply<kOut, kAffineConstant>(concatenate<4, 4>(scale * (h + l), scale * h));
}

}  // namespace gpucrypt::aes
