// Numbers as limbs without leading zero limbs, as items hold them.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {

inline std::vector<Limb> limbs_of(const Integer& value) {
  std::vector<Limb> limbs(divide_up(bit_length(value), kLimbBits));
  to_limbs(value, limbs);
  return limbs;
}

inline int bit_length(LimbView number) {
  return number.empty() ? 0 : kLimbBits * static_cast<int>(number.size()) - std::countl_zero(number.back());
}

inline bool is_below_vartime(LimbView a, LimbView b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

}  // namespace gpucrypt
