// --fraction-bits N. A front end then reads the command's signed field in units of 2^-N.
#pragma once

#include "core/command/arguments.hpp"
#include "core/plumbing/text/fraction_text.hpp"

namespace gpucrypt {

inline Option fraction_bits_option() {
  return {.name = "fraction-bits",
          .kind = Option::Kind::value,
          .help = "Values are fractions, rounded to multiples of 2^-N; decrypt needs the N of encrypt",
          .placeholder = "N"};
}

/// Empty without that option. Throws a JobError.
inline std::optional<int> fraction_bits(const Arguments& arguments) {
  return arguments.number(fraction_bits_option().name, 0, kMostFractionBits);
}

}  // namespace gpucrypt
