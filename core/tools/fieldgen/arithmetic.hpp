// The routines of a field, written in the intermediate form.
#pragma once

#include <array>

#include "core/tools/fieldgen/layout.hpp"
#include "core/tools/fieldgen/routine.hpp"

namespace gpucrypt::fieldgen {

/// Subtraction adds this multiple of p, limb by limb, so that no limb goes below zero.
inline constexpr int kSubtractionPadding = 2;

struct Arithmetic {
  Routine mul;
  Routine sqr;
  Routine add;
  Routine sub;
  Routine carry;
  Routine from_bytes;
  Routine to_bytes;

  std::array<const Routine*, 7> all() const {
    return {&mul, &sqr, &add, &sub, &carry, &from_bytes, &to_bytes};
  }
};

/// Needs limbs of 8 to 31 bits; whether they overflow is for `prove` to say.
Arithmetic write_arithmetic(const Layout& layout, const Parts& parts);

}  // namespace gpucrypt::fieldgen
