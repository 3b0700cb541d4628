// gpucrypt's arithmetic for use inside your own CUDA kernels: one thread to a number, all in registers.
// Link gpucrypt::device, which is headers only. The same code builds for the host, with or without nvcc.
//
// Only the names that this file declares in gpucrypt::device are promised to stay.
#pragma once

#include "kernels/bignum/sos.hpp"
#include "kernels/bignum/stored.hpp"

namespace gpucrypt::device {

/// An aggregate of `std::uint32_t limbs[Limbs]`, least significant first, which `[]` also reaches.
template <int Limbs>
using Number = Uint<Limbs>;

/// Arithmetic modulo an odd number. Threads need not call together, and each may have its own modulus.
/// Constant-time but for the modulus's length. Beyond 32 limbs, numbers no longer fit the registers.
template <int Limbs>
class Modulus {
  static_assert(Limbs > 0 && Limbs % 2 == 0, "limbs come in pairs");

 public:
  /// A number modulo the `Modulus` that made it, in Montgomery's form.
  class Residue {
   public:
    /// Zero.
    Residue() = default;

    GC_HD bool operator==(const Residue& other) const { return equal(value_, other.value_).reveal(); }

   private:
    friend Modulus;
    GC_HD explicit Residue(const Number<Limbs>& value) : value_(value) {}

    Number<Limbs> value_{};
  };

  /// Needs `odd` to be odd. Costs about seven multiplications, and more if its top limbs are empty.
  GC_HD explicit Modulus(const Number<Limbs>& odd)
      : multiplier_(OneLane{}, odd),
        one_(radix_of(multiplier_, length_of(odd))),
        r_squared_(radix_squared_of(multiplier_, one_)) {}

  /// Takes any number, also one above the modulus.
  GC_HD Residue residue(const Number<Limbs>& x) const { return Residue(multiplier_.multiply(x, r_squared_)); }

  /// Fully reduced.
  GC_HD Number<Limbs> number(const Residue& x) const { return multiplier_.multiply(x.value_, {{1}}); }

  GC_HD Residue one() const { return Residue(one_); }

  GC_HD Residue add(const Residue& x, const Residue& y) const {
    return Residue(multiplier_.add(x.value_, y.value_));
  }

  GC_HD Residue subtract(Residue x, const Residue& y) const {
    const Mask borrowed = subtract_in_place(x.value_, y.value_);
    add_in_place(x.value_, keep_if(borrowed, multiplier_.modulus()));
    return x;
  }

  GC_HD Residue multiply(const Residue& x, const Residue& y) const {
    return Residue(multiplier_.multiply(x.value_, y.value_));
  }

  /// A quarter cheaper than `multiply`.
  GC_HD Residue square(const Residue& x) const { return Residue(multiplier_.square(x.value_)); }

  /// A squaring and a multiplication for each bit of the exponent's type.
  template <int ExponentLimbs>
  GC_HD Residue power(const Residue& x, const Number<ExponentLimbs>& exponent) const {
    Number<Limbs> result = one_;
    GC_ROLLED
    for (int bit = kLimbBits * ExponentLimbs - 1; bit >= 0; --bit) {
      const Mask set = Mask::from_bit(exponent[bit / kLimbBits] >> bit % kLimbBits);
      result = multiplier_.multiply(multiplier_.square(result), select(set, x.value_, one_));
    }
    return Residue(result);
  }

 private:
  GC_HD static int length_of(const Number<Limbs>& odd) {
    int length = 1;
    GC_UNROLL
    for (int i = 0; i < Limbs; ++i)
      length = odd[i] != 0 ? kLimbBits * i + bit_length_vartime(odd[i]) : length;
    return length;
  }

  Sos<Limbs, OneLane> multiplier_;
  Number<Limbs> one_;
  Number<Limbs> r_squared_;
};

}  // namespace gpucrypt::device
