// Montgomery multiplication in a residue number system, with both base extensions on the tensor cores, for a
// modulus p that a whole block shares. After Kawamura, Koike, Sano and Shimbo (2000).
//
// A number x is held modulo two bases of small primes, m_i with product M and n_j with product N, as
//
//     xm_i = x u_i mod m_i, with u_i = -1 / N;        xn_j = x s_j mod n_j, with s_j = 2^32 / M.
//
// For a small modulus c, let redc(v) = v / 2^32 mod c, which is below v / 2^32 + c. The product
// r = (x y + q p) / M, where q = -x y / p mod M, takes three steps. A sum runs over all bytes k of a base.
//
//     t_i  = redc(xm_i ym_i)
//     rn_j = redc(xn_j yn_j + sum of byte_k(t) [C_k p s_j^2 mod n_j])
//     rm_i = (sum of byte_k(rn) [D_k u_i 2^h mod m_i]) / 2^h + alpha
//
// C_k < M and D_k < N are what a byte is worth by the Chinese remainder theorem: q = sum of byte_k(t) C_k,
// and r = sum of byte_k(rn) D_k - alpha N. The bracketed constants form two matrices. An entry is stored as
// two halves a and b of two bytes each, so four column sums give the sum of the a and the sum of the b.
//
//   - Modulo n, an entry is a + 2^32 b, with a < w and b <= n / w for w = 2^32 mod n. The two sums are the
//     limbs that a wide multiply adds.
//   - Modulo m, it is a + 2^h b, with a < 2^h and b < g for m = g 2^h - 1. Dividing by 2^h is multiplying by
//     g, which needs no wide multiply. On Hopper those hold up the tensor cores, and narrow ones do not.
//
// Why nothing overflows. Suppose that all residues are below 2^31, so that a base's bytes add up to at most
// S = `byte_sum`. `RnsLayout` takes h with S 2^h < 2^32, and admits only small moduli for which
//
//     (1) w, n / w and g fit two bytes, and S w < 2^32:    each half fits, and each sum fits a limb;
//     (2) n + S (n / w) + 1 < 2^30:     rn_j < 2^30 + S (n / w) + 1 + n is below 2^31 again;
//     (3) m < 2^30:                     so is t_i < 2^30 + m;
//     (4) m + S (g + 2) < 2^31:         so is rm_i < m + S + S g + alpha, since alpha < S.
//
// Why numbers stay short. Nothing reduces q, but q < S M. Let B = 2 S 2^bits; both bases are chosen to be at
// least 2 B. For any p < 2^bits and x, y < B, then, r < B^2 / M + S p < B.
//
// Why alpha is exact. The sum of byte_k(rn) D_k / N is alpha + r / N, with r / N < 1/2. Base M has no
// residue 0; those columns hold D_k / N instead, rounded down to 26 bits. Their sum falls short by less than
// S / 2^26 < 1/4, so adding 1/4 and rounding down gives alpha.
//
// None of this depends on p or on the entries, except that p must be odd and coprime to M.
#pragma once

#include "kernels/bignum/montgomery.hpp"
#include "kernels/rns/layout.hpp"
#include "kernels/stage/batch.hpp"
#include "kernels/target/matrix_pair.hpp"

namespace gpucrypt {

/// Four lanes share two numbers, which are rows `group` and `group` + 8 of the warp's left matrix. The lane
/// of rank q holds residue 4 s + q in slot s, so its sums are, residue for residue, its part of the next left
/// matrix. The whole block must call each function together. Secret: the numbers and p.
template <class Size>
class Rns {
 public:
  static constexpr int kSlots = Size::kSlots;
  static constexpr int kLanes = 4;

  GC_HD static constexpr RnsLayout layout() { return {Size::kBits, kSlots, Size::kDigits}; }

  static constexpr int kLaneLimbs = layout().limbs() / kLanes;
  static constexpr int kSharedBytes = layout().moduli_quads() * sizeof(Quad);

  /// Both numbers' residues; see `index`.
  using Value = Uint<4 * kSlots>;

  GC_HD static constexpr int index(RnsBase base, int slot, int row) {
    return 2 * (base * kSlots + slot) + row;
  }

  GC_HD Rns(const Thread& thread, const Quad* constants)
      : constants_(constants),
        moduli_(share_moduli(thread, constants)),
        matrices_(thread.in_block, thread.block_threads, constants) {}

  /// Takes the numbers of `bits` bits at `number(0)` and `number(1)`.
  template <class Number>
  GC_HD Value enter(const Number& number) const {
    const Quad* const numbers[] = {number(0), number(1)};
    Value x{};
    GC_ROLLED
    for (int i = 0; i < layout().limbs(); ++i) {
      const Limb limbs[] = {numbers[0][i / 4].limbs[i % 4], numbers[1][i / 4].limbs[i % 4]};
      for_each_residue(kBaseN, [&](int at, int slot, int row) { shift_in(x[at], limbs[row], kBaseN, slot); });
    }
    for_each_residue(kBaseN, [&](int at, int slot, int /*row*/) {
      x[at] = redc_product(x[at], scales(slot).entry[kBaseN], modulus(kBaseN, slot));
    });
    matrices_.skip_second();
    extend(x);
    return x;
  }

  /// Returns x y / M mod p. `y(i)` returns quad i of y, and is called shortly before that is needed.
  template <class Factor>
  GC_HD Value multiply(const Value& x, const Factor& y) const {
    const auto in_m = [this](const Both& a, const Both& b, int slot) {
      const RnsModulus m = modulus(kBaseM, slot);
      return Both{{redc_product(a[0], b[0], m), redc_product(a[1], b[1], m)}};
    };
    const auto in_n = [this](const Both& a, const Both& b, const Both& low, const Both& high, int slot) {
      const RnsModulus n = modulus(kBaseN, slot);
      return Both{{redc_sum(low[0], high[0], a[0], b[0], n), redc_sum(low[1], high[1], a[1], b[1], n)}};
    };
    return multiply_slots(x, y, in_m, in_n);
  }

  GC_HD Value square(const Value& x) const {
    return multiply(x, [&x](int quad) { return slice<4>(x, 4 * quad); });
  }

  /// Computes base M from base N, for numbers below N / 2.
  GC_HD void extend(Value& x) const {
    constexpr int kHalf = RnsLayout::kFractionHalfBits;
    const Rows rows = rows_of(x, kBaseN);
    Limb alpha[2];
    GC_UNROLL
    for (int first = 0; first < kSlots; first += kPieceSlots) {
      const Sums sums = matrices_.multiply(rows, kBaseM, first);
      GC_UNROLL
      for (int row = 0; row < 2 && first == 0; ++row) {
        const Limb fractions = limb_of(sums, 0, row, 1) + (limb_of(sums, 0, row, 0) >> kHalf);
        alpha[row] = whole_part(warp::read_lane(fractions, warp::lane() & -kLanes), kHalf);
        GC_VERIFY(is_within(alpha[row], 0, layout().byte_sum() - 1));
      }
      for_each_in_piece(kBaseM, first, [&](int at, int slot, int row) {
        x[at] =
            step(limb_of(sums, slot - first, row, 0), limb_of(sums, slot - first, row, 1) + alpha[row], slot);
      });
    }
  }

  /// Returns this lane's part of number `row` of a value, reduced modulo p. `x(i)` returns its residue i.
  ///
  /// With e_j = x / (N / n_j) mod n_j, x is the sum of e_j N / n_j less alpha N, and alpha is found as above.
  /// The weights are those multiples of N modulo p, times the 2^32 for each Montgomery step still to come.
  template <class Stored>
  GC_HD Uint<kLaneLimbs> leave(const Stored& x, int row, const SharedModulus& p) const {
    const Lanes lanes(kLanes);
    const Montgomery<kLaneLimbs> ring(lanes, p);
    const Quad* weight =
        constants_ + layout().weights_start(row % Size::kDigits) + lanes.rank() * kQuadsOf<kLaneLimbs>;
    Uint<kLaneLimbs + 1> sum{};
    const auto add = [&](Limb factor) {
      Columns<kLaneLimbs + 2> columns(sum);
      columns.add_row(load<kLaneLimbs>(weight), factor, 0);
      Uint<kLaneLimbs + 1> lowered{};
      lowered[kLaneLimbs - 1] = lanes.read(ring.retire(columns, 0), lanes.rank() + 1);  // lane 0 has zero
      sum = columns.template merge<kLaneLimbs + 1>(1);
      GC_NO_CARRY(add_in_place(sum, lowered));
      weight += layout().limbs() / 4;
    };

    Limb fractions = 0;
    GC_ROLLED
    for (int slot = 0; slot < kSlots; ++slot) {
      const RnsScales scale = scales(slot);
      const Limb share = redc_product(x(index(kBaseN, slot, row)), scale.exit, modulus(kBaseN, slot));
      fractions += static_cast<Limb>(wide_product(share, scale.reciprocal) >> kLimbBits);
      GC_UNROLL
      for (int rank = 0; rank < kLanes; ++rank) add(lanes.read(share, rank));
    }
    fractions += lanes.read(fractions, lanes.rank() ^ 1);
    fractions += lanes.read(fractions, lanes.rank() ^ 2);
    add(whole_part(fractions, RnsLayout::kExitFractionBits));
    const Uint<kLaneLimbs> reduced = ring.finish(sum);
    GC_VERIFY(ring.is_reduced(reduced));
    return reduced;
  }

 protected:
  /// One slot of both rows.
  using Both = Uint<2>;

  /// The three steps of a product. `in_m(x, y, slot)` returns t, and `in_n(x, y, low, high, slot)` returns
  /// rn, given the limbs of the sum of t's bytes.
  template <class Factor, class InM, class InN>
  GC_HD Value multiply_slots(const Value& x, const Factor& y, const InM& in_m, const InN& in_n) const {
    Value r;
    GC_UNROLL
    for (int first = 0; first < kSlots; first += kPieceSlots) {
      fetch_piece(r, y, kBaseM, first);
      replace_piece(r, kBaseM, first,
                    [&](int at, int slot) { return in_m(slice<2>(x, at), slice<2>(r, at), slot); });
    }
    const Rows t = rows_of(r, kBaseM);
    GC_UNROLL
    for (int first = 0; first < kSlots; first += kPieceSlots) {
      fetch_piece(r, y, kBaseN, first);
      const Sums sums = matrices_.multiply(t, kBaseN, first);
      replace_piece(r, kBaseN, first, [&](int at, int slot) {
        const auto limbs = [&](int half) {
          return Both{{limb_of(sums, slot - first, 0, half), limb_of(sums, slot - first, 1, half)}};
        };
        return in_n(slice<2>(x, at), slice<2>(r, at), limbs(0), limbs(1), slot);
      });
    }
    extend(r);
    return r;
  }

  /// Adds a limb to a residue and divides by 2^32, which reads a number from its lowest limb up.
  GC_HD void shift_in(Limb& residue, Limb limb, RnsBase base, int slot) const {
    AddChain chain;
    const Limb sum = chain.add(residue, limb);
    residue = redc(sum, chain.finish(), modulus(base, slot));
  }

  GC_HD static Limb redc(Limb low, Limb high, const RnsModulus& c) {
    GC_VERIFY(c.value * c.negated_inverse == ~Limb{0});
    GC_VERIFY(DoubleLimb{high} + c.value < 1U << 31);
    AddChain().multiply_add(low, high, low * c.negated_inverse, c.value);
    return high;
  }

  GC_HD static Limb redc_product(Limb a, Limb b, const RnsModulus& c) {
    const DoubleLimb product = wide_product(a, b);
    return redc(static_cast<Limb>(product), static_cast<Limb>(product >> kLimbBits), c);
  }

  GC_HD static Limb redc_sum(Limb low, Limb high, Limb a, Limb b, const RnsModulus& c) {
    AddChain().multiply_add(low, high, a, b);
    return redc(low, high, c);
  }

  GC_HD RnsModulus modulus(RnsBase base, int slot) const {
    const int place = layout().modulus_place(base, slot);
    return {of_moduli(place), of_moduli(place + 1)};
  }

  GC_HD Limb of_moduli(int place) const { return moduli_[place / 4 * kLanes].limbs[place % 4]; }

  GC_HD RnsScales scales(int slot) const {
    const Quad quad = constants_[layout().scales_start() + kLanes * slot + warp::lane() % kLanes];
    return {{quad.limbs[0], quad.limbs[1]}, quad.limbs[2], quad.limbs[3]};
  }

 private:
  static constexpr int kPieceSlots = Size::kPieceSlots;
  static constexpr int kDepth = layout().depth();

  using Matrices = matrix::Pair<kDepth, kSlots, kPieceSlots>;
  using Rows = matrix::Rows<kDepth>;
  using Sums = typename Matrices::Sums;

  /// Of a sum of fractions that falls short, by less than 1/4, of a whole number and less than a half.
  GC_HD static Limb whole_part(Limb sum, int fraction_bits) {
    const Limb raised = sum + (1U << (fraction_bits - 2));
    GC_VERIFY((raised >> (fraction_bits - 2) & 3) != 3);
    return raised >> fraction_bits;
  }

  /// Returns low / 2^h + high modulo the slot's m, where 1 / 2^h is g.
  GC_HD Limb step(Limb low, Limb high, int slot) const {
    constexpr int kBits = layout().step_bits();
    const Limb g = of_moduli(layout().step_place(slot));
    GC_VERIFY((DoubleLimb{g} << kBits) + (low >> kBits) + high < 1U << 31);
    return low % (1U << kBits) * g + ((low >> kBits) + high);
  }

  /// The low or high limb of a sum, from two columns.
  GC_HD static Limb limb_of(const Sums& sums, int strip, int row, int half) {
    const Limb* const columns = sums.strips[strip] + 4 * half + 2 * row;
    GC_VERIFY(columns[0] + (DoubleLimb{columns[1]} << 8) < DoubleLimb{1} << kLimbBits);
    // A rotation, since ptxas 13.0 would give half of all plain shifts to the multiplier, which is the
    // busier.
    return columns[0] + funnel_left(columns[1], columns[1], 8);
  }

  GC_HD static Rows rows_of(const Value& x, RnsBase base) {
    Rows rows;
    GC_UNROLL
    for (int i = 0; i < kDepth / 8; ++i) {
      rows.steps[i / 4][i % 4] = i < 2 * kSlots ? x[index(base, 0, 0) + i] : 0;
      GC_VERIFY(rows.steps[i / 4][i % 4] < 1U << 31);
    }
    return rows;
  }

  /// Calls `body(index, slot, row)`.
  template <class Body>
  GC_HD static void for_each_in_piece(RnsBase base, int first, Body body) {
    GC_UNROLL
    for (int i = 0; i < 2 * kPieceSlots; ++i) {
      if (first + i / 2 < kSlots) body(index(base, first + i / 2, i % 2), first + i / 2, i % 2);
    }
  }

  /// Sets each slot of a piece to `both(index, slot)`.
  template <class Body>
  GC_HD static void replace_piece(Value& x, RnsBase base, int first, Body both) {
    for_each_in_piece(base, first, [&](int at, int slot, int row) {
      if (row != 0) return;
      const Both rows = both(at, slot);
      x[at] = rows[0];
      x[at + 1] = rows[1];
    });
  }

  template <class Factor>
  GC_HD static void fetch_piece(Value& to, const Factor& from, RnsBase base, int first) {
    Uint<4> quad{};
    for_each_in_piece(base, first, [&](int at, int /*slot*/, int /*row*/) {
      if (at % 4 == 0 || at == index(base, first, 0)) quad = from(at / 4);
      to[at] = quad[at % 4];
    });
  }

  template <class Body>
  GC_HD static void for_each_residue(RnsBase base, Body body) {
    GC_UNROLL
    for (int first = 0; first < kSlots; first += kPieceSlots) for_each_in_piece(base, first, body);
  }

  /// Returns the lane's first quad of moduli in shared memory.
  GC_HD static const Quad* share_moduli(const Thread& thread, const Quad* constants) {
    Quad* const shared = as_quads(thread.shared);
    for (int i = thread.in_block; i < layout().moduli_quads(); i += thread.block_threads)
      shared[i] = constants[layout().moduli_start() + i];
    return shared + warp::lane() % kLanes;
  }

  const Quad* constants_;
  const Quad* moduli_;
  Matrices matrices_;
};

}  // namespace gpucrypt
