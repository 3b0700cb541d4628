// Integers in units of 2^-bits as doubles. Only the length and the sign of a value choose branches.
#pragma once

#include <cfloat>
#include <cmath>

#include "kernels/stage/codec.hpp"

namespace gpucrypt {

struct GivingReals {
  Column units;  ///< Big-endian magnitudes, with their signs as states.
  int fraction_bits;
  Column reals;

  /// The top 64 bits round as the whole number does, once their lowest stands for all below it too.
  GC_HD void operator()(Item& item) const {
    constexpr int kTopBits = 64;
    const Number number = big_endian(units[item.index]);
    const int bits = number.bits_vartime();
    const int dropped = bits > kTopBits ? bits - kTopBits : 0;
    const int first = dropped / kLimbBits;
    const int shift = dropped % kLimbBits;
    Limb below = number[first] & ((Limb{1} << shift) - 1);
    for (int i = 0; i < first; ++i) below |= number[i];
    const DoubleLimb upper = DoubleLimb{number[first + 2]} << kLimbBits | number[first + 1];
    const DoubleLimb top =
        upper << (kLimbBits - shift) | number[first] >> shift | static_cast<Limb>(below != 0);

    const double magnitude = ldexp(static_cast<double>(top), dropped - fraction_bits);
    if (magnitude > DBL_MAX) return item.refuse(Reason::too_large, Fault::kResult);
    const double real = units.state(item.index) == Presence::negative ? -magnitude : magnitude;
    reals.set(item.index, {reinterpret_cast<const Byte*>(&real), sizeof real});
  }
};

}  // namespace gpucrypt
