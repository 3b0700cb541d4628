// The operations of bigint, and how their items are laid out.
#pragma once

#include "kernels/bignum/stored.hpp"
#include "kernels/stage/batch.hpp"

namespace gpucrypt {

inline constexpr int kMaxBigintBits = 65536;

enum class BigintOp { add, sub, mul, divmod, cmp, modadd, modsub, modmul, modinv, montmul };

inline constexpr Status kNotInvertible = Status::first_of_task;

/// An input is a, b and the modulus, as far as the operation has them, each `limbs` long. An output is the
/// result and then an extra: the remainder of divmod or, for sub and cmp, 1 if the result is negative.
struct BigintLayout {
  BigintOp op;
  int limbs;  ///< A multiple of 4.

  GC_HD constexpr bool has_b() const { return op != BigintOp::modinv; }
  GC_HD constexpr bool has_modulus() const { return op >= BigintOp::modadd; }
  GC_HD constexpr bool has_sign() const { return op == BigintOp::sub || op == BigintOp::cmp; }

  GC_HD constexpr int modulus_start() const { return has_b() ? 2 * limbs : limbs; }
  GC_HD constexpr int input_limbs() const { return modulus_start() + (has_modulus() ? limbs : 0); }
  GC_HD constexpr int extra_limbs() const { return op == BigintOp::divmod ? limbs : has_sign() ? 4 : 0; }

  GC_HD constexpr int result_limbs() const {
    switch (op) {
      case BigintOp::add: return limbs + 4;
      case BigintOp::mul: return 2 * limbs;
      case BigintOp::cmp: return 4;
      default: return limbs;
    }
  }

  /// An operand that the operation lacks is zero.
  struct Operands {
    Stored a;
    Stored b;
    Stored modulus;
  };

  GC_HD Operands operands(const Byte* input) const {
    GC_VERIFY(limbs % 4 == 0 && is_within(limbs, 4, kMaxBigintBits / kLimbBits));
    const auto* first = reinterpret_cast<const Limb*>(input);
    return {{first, limbs},
            {first + limbs, has_b() ? limbs : 0},
            {first + modulus_start(), has_modulus() ? limbs : 0}};
  }
};

}  // namespace gpucrypt
