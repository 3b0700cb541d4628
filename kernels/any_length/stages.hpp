// The stages that do bigint's operations on operands of any length. Not constant-time.
#pragma once

#include "kernels/any_length/division.hpp"
#include "kernels/any_length/layout.hpp"
#include "kernels/bignum/montgomery.hpp"

namespace gpucrypt {

struct BigintParameters {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;

  BigintLayout layout;
  int lanes;

  /// The longest number that the operation meets.
  GC_HD constexpr int working_limbs() const {
    using enum BigintOp;
    if (layout.op == add || layout.op == modadd) return layout.limbs + 4;
    return layout.op == mul || layout.op == modmul || layout.op == montmul ? 2 * layout.limbs : layout.limbs;
  }

  GC_HD constexpr int scratch_limbs() const {
    return !layout.has_modulus()
               ? 0
               : working_limbs() * (layout.op == BigintOp::modinv ? 1 + Inversion::kNumbers : 1);
  }

  GC_HD Writable result_of(const Batch& batch, int item) const {
    return {reinterpret_cast<Limb*>(batch.output(item)), layout.result_limbs()};
  }
};

/// Writes |a - b|; true if a < b.
GC_HD bool write_distance(const LongArithmetic& arithmetic, const Writable& result, const Stored& a,
                          const Stored& b) {
  const bool negative = arithmetic.less(a, b);
  GC_NO_CARRY(arithmetic.subtract(result, negative ? b : a, negative ? a : b));
  return negative;
}

/// add, sub, cmp, mul and divmod. Outputs start as zeros.
struct PlainBigint : BigintParameters {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const bool leads = thread.index % lanes == 0;
    const LongArithmetic arithmetic(lanes, working_limbs());
    const BigintLayout::Operands in = layout.operands(batch.input(item));
    const Writable result = result_of(batch, item);
    const Writable extra{result.limbs + result.size, layout.extra_limbs()};

    bool negative = false;
    if (layout.op == BigintOp::add) {
      arithmetic.add(result, in.a, in.b);
    } else if (layout.op == BigintOp::sub) {
      negative = write_distance(arithmetic, result, in.a, in.b);
    } else if (layout.op == BigintOp::cmp) {
      negative = arithmetic.less(in.a, in.b);
      const bool positive = arithmetic.less(in.b, in.a);
      if (leads) result.limbs[0] = negative || positive ? 1 : 0;
    } else if (layout.op == BigintOp::mul) {
      arithmetic.multiply(result, in.a, in.b);
    } else {
      arithmetic.copy(extra, in.a);
      divide_vartime(arithmetic, extra, in.b, result);
    }
    if (leads && negative) extra.limbs[0] = 1;
    if (leads) batch.statuses[item] = Status::ok;
  }
};

/// modadd, modsub, modmul, modinv and montmul: each finds a congruent number, and then its remainder.
struct ModularBigint : BigintParameters {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const LongArithmetic arithmetic(lanes, working_limbs());
    const BigintLayout::Operands in = layout.operands(batch.input(item));
    const Writable x{
        reinterpret_cast<Limb*>(batch.scratch) + static_cast<std::size_t>(item) * scratch_limbs(),
        working_limbs()};

    bool exists = true;
    if (layout.op == BigintOp::modadd) {
      arithmetic.add(x, in.a, in.b);
    } else if (layout.op == BigintOp::modsub) {
      const bool negative = write_distance(arithmetic, x, in.a, in.b);
      divide_vartime(arithmetic, x, in.modulus);
      GC_NO_CARRY(arithmetic.subtract(x, negative ? in.modulus : x.value(), negative ? x.value() : Stored{}));
    } else if (layout.op == BigintOp::modinv) {
      exists = Inversion(arithmetic, x.limbs + x.size, x.size).run_vartime(x, in.a, in.modulus);
    } else {
      arithmetic.multiply(x, in.a, in.b);
    }
    divide_vartime(arithmetic, x, in.modulus);
    const int cleared_bits = layout.op == BigintOp::montmul ? clear_low_limbs(arithmetic, x, in.modulus) : 0;
    arithmetic.copy(result_of(batch, item), Multiple{x.value(), 1, -cleared_bits});
    if (thread.index % lanes == 0) batch.statuses[item] = exists ? Status::ok : kNotInvertible;
  }

  /// Montgomery's reduction: adds to x < m the multiple of m that clears as many limbs as m has, and returns
  /// their bits. What stands above them is then below m.
  GC_HD static int clear_low_limbs(const LongArithmetic& arithmetic, const Writable& x, const Stored& m) {
    const int limbs = divide_up(m.length_vartime(), kLimbBits);
    GC_VERIFY(limbs == 0 || (m.bit(0) == 1 && less_vartime(Measured(x.value()), Measured(m))));
    const Limb inverse = negated_inverse_of(m.limb(0));
    for (int i = 0; Lanes::anywhere(i < limbs); ++i) {
      arithmetic.add(x, x.value(), Multiple{m, i < limbs ? x.limbs[i] * inverse : 0, kLimbBits * i});
    }
    GC_VERIFY(x.value().trailing_zeros_vartime() >= kLimbBits * limbs || x.value().length_vartime() == 0);
    return kLimbBits * limbs;
  }
};

}  // namespace gpucrypt
