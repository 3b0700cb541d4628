// Encrypts with AES-128 or AES-256 (FIPS 197), two blocks at a time. Constant-time.
//
// The state is sliced by bits. In each slice, byte r is row r, and its bit 2 c + b is column c of block b. So
// MixColumns rotates limbs, and ShiftRows rotates within bytes.
#pragma once

#include "kernels/cipher/aes_sbox.hpp"
#include "kernels/target/bytes.hpp"

namespace gpucrypt::aes {

/// As it lies in memory, so a limb is a column.
using Block = Uint<4>;

/// Repeats a byte in each row.
GC_HD constexpr Limb in_rows(Limb byte) { return byte * 0x01010101; }

/// In each row, exchanges the index of a limb with that of a bit. It is its own inverse.
GC_HD Slices transposed(Slices limbs) {
  GC_UNROLL
  for (int step = 1; step < 8; step *= 2) {
    const Limb low_bits = in_rows(0xFF / ((1 << step) + 1));
    GC_UNROLL
    for (int i = 0; i < 8; ++i) {
      if ((i & step) != 0) continue;
      const Limb change = (limbs[i] >> step ^ limbs[i + step]) & low_bits;
      limbs[i] ^= change << step;
      limbs[i + step] ^= change;
    }
  }
  return limbs;
}

GC_HD Slices sliced(const Block& a, const Block& b) {
  return transposed({{a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]}});
}

/// Row r takes what row r + `count` has.
GC_HD Limb rotate_rows(Limb slice, int count) { return funnel_right(slice, slice, 8 * count); }

/// Rows 2 and 3 move by two columns, and then rows 1 and 3 by one.
GC_HD Limb shift_rows(Limb slice) {
  slice = (slice & 0x0000FFFF) | (slice >> 4 & 0x0F0F0000) | (slice << 4 & 0xF0F00000);
  return (slice & 0x00FF00FF) | (slice >> 2 & 0x3F003F00) | (slice << 6 & 0xC000C000);
}

/// With s_r = a_r + a_(r+1), row r becomes 2 s_r + a_(r+1) + s_(r+2).
GC_HD Slices mix_columns(const Slices& a) {
  constexpr Limb kEighthPower = 0x1B;
  Slices sums;
  Slices mixed;
  GC_UNROLL
  for (int i = 0; i < 8; ++i) sums[i] = a[i] ^ rotate_rows(a[i], 1);
  GC_UNROLL
  for (int i = 0; i < 8; ++i) {
    const Limb doubled = (i > 0 ? sums[i - 1] : 0) ^ ((kEighthPower >> i & 1) != 0 ? sums[7] : 0);
    mixed[i] = doubled ^ rotate_rows(a[i], 1) ^ rotate_rows(sums[i], 2);
  }
  return mixed;
}

class Cipher {
 public:
  /// The key is the first `blocks` halves of `key`, 1 or 2.
  GC_HD_NOINLINE Cipher(const Uint<8>& key, int blocks) : rounds_(6 + 4 * blocks) {
    GC_VERIFY(is_within(blocks, 1, 2));
    keys_[0] = sliced(slice<4>(key), slice<4>(key));
    keys_[1] = sliced(slice<4>(key, 4), slice<4>(key, 4));
    Limb constant = 1;
    GC_ROLLED
    for (int round = blocks; round <= rounds_; ++round) {
      const bool starts_key = (round & (blocks - 1)) == 0;
      const Slices substituted = substitute(keys_[round - 1]);
      GC_UNROLL
      for (int i = 0; i < 8; ++i) {
        // The last column is added to the first, and then each column to all after it.
        Limb last = substituted[i] >> 6 & in_rows(3);
        if (starts_key) last = rotate_rows(last, 1) ^ (constant >> i & 1) * 3;
        Limb sums = keys_[round - blocks][i] ^ last;
        sums ^= sums << 2 & in_rows(0xFC);
        keys_[round][i] = sums ^ (sums << 4 & in_rows(0xF0));
      }
      if (starts_key) constant = constant == 0x80 ? 0x1B : 2 * constant;
    }
  }
  Cipher(const Cipher&) = delete;
  Cipher& operator=(const Cipher&) = delete;
  GC_HD ~Cipher() { wipe(keys_); }

  /// Returns the two side by side.
  GC_HD_NOINLINE Uint<8> encrypt(Block a, Block b) const {
    Slices state = sliced(a, b);
    add_key(state, 0);
    GC_ROLLED
    for (int round = 1; round <= rounds_; ++round) {
      state = substitute(state);
      GC_UNROLL
      for (int i = 0; i < 8; ++i) state[i] = shift_rows(state[i]);
      if (round < rounds_) state = mix_columns(state);
      add_key(state, round);
    }
    state = transposed(state);
    return {{state[0], state[2], state[4], state[6], state[1], state[3], state[5], state[7]}};
  }

 private:
  GC_HD void add_key(Slices& state, int round) const {
    GC_UNROLL
    for (int i = 0; i < 8; ++i) state[i] ^= keys_[round][i];
  }

  alignas(16) Slices keys_[15];
  int rounds_;
};

}  // namespace gpucrypt::aes
