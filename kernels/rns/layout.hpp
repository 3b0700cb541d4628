// The sizes of a residue number system, and where its constants lie. multiplier.hpp explains them.
#pragma once

#include "kernels/target/matrix.hpp"

namespace gpucrypt {

/// The two sets of small moduli.
enum RnsBase : int { kBaseM, kBaseN };

/// A small modulus c.
struct RnsModulus {
  Limb value;
  Limb negated_inverse;  ///< -1/c mod 2^32.
};

/// What the conversions need for the moduli m_j and n_j.
struct RnsScales {
  Limb
      entry[2];  ///< By base. One digit: 2^(bits + 32) s_j for N alone. Two: 2^(2 bits) times u_j^2 or s_j^2.
  Limb exit;     ///< 2^32 / (s_j N / n_j) mod n_j.
  Limb reciprocal;  ///< 2^(32 + kExitFractionBits) / n_j, rounded down.
};

struct RnsLayout {
  /// Each half of a fraction in the matrix to base M has this many bits.
  static constexpr int kFractionHalfBits = 13;
  static constexpr int kExitFractionBits = 22;

  int bits;        ///< Of the longest p.
  int slots;       ///< Residues of each base in each of a number's four lanes.
  int digits = 1;  ///< The modulus is this power of p: 1, or 2 as in square_modulus.hpp.

  GC_HD constexpr int limbs() const { return digits * bits / kLimbBits; }
  GC_HD constexpr int residues() const { return 4 * slots; }
  GC_HD constexpr int depth() const { return round_up(kLimbBytes * residues(), 32); }

  /// S: the most that the bytes of one base's residues add up to, since each is below 2^31.
  GC_HD constexpr int byte_sum() const { return residues() * (3 * 255 + 127); }

  /// h: the moduli of base M are -1 modulo 2^h.
  GC_HD constexpr int step_bits() const { return byte_sum() < 1 << 16 ? 16 : byte_sum() < 1 << 17 ? 15 : 14; }

  // The constants, by their offsets in quads: the matrix to base M, that to base N, and then these.

  GC_HD constexpr int matrix_quads() const { return depth() * slots; }
  GC_HD constexpr int moduli_start() const { return 2 * matrix_quads(); }
  GC_HD constexpr int moduli_quads() const { return 4 * divide_up(step_place(slots), 4); }
  GC_HD constexpr int scales_start() const { return moduli_start() + moduli_quads(); }
  GC_HD constexpr int weights_start(int digit) const {
    return scales_start() + residues() + digit * (residues() + 1) * limbs() / 4;
  }
  GC_HD constexpr int quads() const { return weights_start(digits); }

  // A lane's moduli are a list of limbs: an `RnsModulus` for each slot of both bases, and last g for base M.
  // With two digits, each slot has two more between: q's factor, and the largest multiple up to 2^31.

  GC_HD constexpr int modulus_place(RnsBase base, int slot) const { return 2 * (base * slots + slot); }
  GC_HD constexpr int carry_place(RnsBase base, int slot) const {
    return 4 * slots + modulus_place(base, slot);
  }
  GC_HD constexpr int step_place(int slot) const { return 4 * digits * slots + slot; }

  /// The four lanes' lists alternate by quads.
  GC_HD static constexpr int limb_among_moduli(int rank, int place) {
    return (place / 4 * 4 + rank) * 4 + place % 4;
  }

  /// Where byte `part` of the entry lies that takes byte `k` of the other base to a residue of `base`. This
  /// order gives all four sums of a residue to the lane that holds it.
  GC_HD constexpr int offset(RnsBase base, int k, int residue, int part) const {
    const int quad = matrix::matrix_quad(depth(), residue / 4 * 2 + part / 2, residue % 4 * 2 + part % 2, k);
    return 16 * (base * matrix_quads() + quad) + k % 16;
  }

  /// Conditions (1) and (2) of multiplier.hpp, for an odd `n`.
  constexpr bool admits_to_n(DoubleLimb n) const {
    const DoubleLimb w = (DoubleLimb{1} << 32) % n;
    return w <= 1 << 16 && n < w << 16 && byte_sum() * w < DoubleLimb{1} << 32 &&
           n + byte_sum() * (n / w) + 1 < 1 << 30;
  }

  /// Conditions (1), (3) and (4), for m = g 2^h - 1.
  constexpr bool admits_to_m(DoubleLimb g) const {
    const DoubleLimb m = (g << step_bits()) - 1;
    return g <= 1 << 16 && m < (1 << 30) - (1 << 16) && m + byte_sum() * (g + 2) < 1U << 31;
  }
};

}  // namespace gpucrypt
