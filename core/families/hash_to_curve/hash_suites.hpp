// The ways of hashing to a curve, by name.
#pragma once

#include <span>

#include "core/parameters/curves/curve.hpp"
#include "core/plumbing/support/hash.hpp"
#include "kernels/map/expansion.hpp"

namespace gpucrypt {

struct HashSuite {
  enum class Map { sswu, elligator2, ristretto, x_coordinate, retries };

  std::string_view name;
  CurveId curve_id;  ///< For ristretto255, that of the points that stand for its elements.
  Map map;
  Hash hash;
  Expansion expansion;
  int uniform_bytes;  ///< How many the map reads.

  const Curve& curve() const;
  bool needs_dst() const { return expansion == Expansion::xmd; }
};

std::span<const HashSuite> hash_suites();

/// Ignores case, hyphens and underscores. Throws a JobError that lists the names.
const HashSuite& named_hash_suite(std::string_view name);

}  // namespace gpucrypt
