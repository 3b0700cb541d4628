// A field whose bounds are proved, and the search for its layout.
#pragma once

#include <optional>

#include "core/fieldgen/proof.hpp"

namespace gpucrypt::fieldgen {

enum class Target { c, cuda, armv6 };

struct Request {
  Prime prime;
  Target target = Target::c;
  int headroom = 1;
  std::optional<int> limbs;
  std::optional<int> block;
};

struct Field {
  Layout layout;
  int block;  ///< The number of columns in the largest block.
  Arithmetic arithmetic;
  Bounds bounds;
};

/// Throws BoundFails.
Field make_field(const Layout& layout, int block, int least_headroom);

/// The field with the limbs asked for, or else the fewest that pass. Throws a JobError that says why not.
Field choose_field(const Request& request);

}  // namespace gpucrypt::fieldgen
