// Secret conditions, held so that no compiler turns them into branches.
#pragma once

#include "kernels/target/ptx.hpp"

namespace gpucrypt {

/// All ones (true) or all zeros (false).
class Mask {
 public:
  /// Needs `bits` to be 0 or ~0.
  GC_HD static Mask from_bits(Limb bits) {
    GC_VERIFY(bits == 0 || bits == ~Limb{0});
#ifdef __CUDA_ARCH__
    ptx::hide(bits);
#else
    asm("" : "+r"(bits));
#endif
    return Mask(bits);
  }

  /// True if the lowest bit of `value` is set.
  GC_HD static Mask from_bit(Limb value) { return from_bits(0 - (value & 1)); }
  GC_HD static Mask less(Limb a, Limb b) { return from_bits(static_cast<Limb>((DoubleLimb{a} - b) >> 32)); }
  GC_HD static Mask zero(Limb value) { return less(value, 1); }
  GC_HD static Mask equal(Limb a, Limb b) { return zero(a ^ b); }

  GC_HD Limb bits() const { return bits_; }
  GC_HD Limb bit() const { return bits_ & 1; }

  /// The condition as a bool. Branching on it makes it public.
  GC_HD bool reveal() const { return bits_ != 0; }

  GC_HD Mask operator~() const { return Mask(~bits_); }
  GC_HD Mask operator&(Mask other) const { return Mask(bits_ & other.bits_); }
  GC_HD Mask operator|(Mask other) const { return Mask(bits_ | other.bits_); }
  GC_HD Mask operator^(Mask other) const { return Mask(bits_ ^ other.bits_); }

 private:
  GC_HD explicit Mask(Limb bits) : bits_(bits) {}

  Limb bits_;
};

GC_HD Limb select(Mask condition, Limb if_true, Limb if_false) {
  return (if_true & condition.bits()) | (if_false & ~condition.bits());
}

}  // namespace gpucrypt
