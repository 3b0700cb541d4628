// Runs a routine on ranges of exact integers, to find every value that it can reach.
#pragma once

#include <stdexcept>

#include "core/plumbing/support/integer.hpp"
#include "core/tools/fieldgen/routine.hpp"

namespace gpucrypt::fieldgen {

/// The largest value of each element of an array. The least is zero.
using Maxima = std::vector<Integer>;

/// A layout cannot be proved safe. The message says where, and by how much.
class BoundFails : public std::runtime_error {
 public:
  enum class Bound { limb_width, operand, column, underflow, output };

  BoundFails(Bound bound, const std::string& message) : std::runtime_error(message), bound_(bound) {}

  Bound bound() const { return bound_; }

 private:
  Bound bound_;
};

struct Reach {
  Maxima output;
  Integer largest_column;
};

/// `inputs` has one entry for each input array. Throws BoundFails if any variable can leave its type.
Reach find_reach(const Routine& routine, const std::vector<Maxima>& inputs);

/// Such as "2^62.37". The exponent is rounded up.
std::string as_power_of_two(const Integer& value);

}  // namespace gpucrypt::fieldgen
