// --tune: tries the layouts and block splits that a request leaves open, and ranks them.
#pragma once

#include <optional>
#include <string>

#include "core/tools/fieldgen/field.hpp"

namespace gpucrypt::fieldgen {

struct Trial {
  Field field;
  double cost = 0;  ///< Of one multiplication.
};

struct Ranking {
  std::vector<Trial> trials;  ///< The cheapest first.
  std::string unit;
  std::string method;
  bool modelled = false;
  std::optional<double> gmp_cost;  ///< Of GMP's multiplication and division, in the same run.
};

/// Every candidate is checked against GMP before it counts.
Ranking tune(const Request& request);

/// The ranking as a table for people.
std::string table_of(const Ranking& ranking);

}  // namespace gpucrypt::fieldgen
