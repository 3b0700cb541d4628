// Montgomery's trick: the inverses of many numbers, for one inversion and three products each.
#pragma once

#include <span>
#include <vector>

namespace gpucrypt {

/// `invert` replaces a number by its inverse, or returns false; then so does this. `multiply` may divide each
/// product by one constant, since the divisions on the way back cancel those on the way there.
template <class Number, class Multiply, class Invert>
[[nodiscard]] bool invert_together(std::span<const Number> values, const Number& one, Multiply multiply,
                                   Invert invert, std::vector<Number>& inverses) {
  inverses.resize(values.size());
  Number product = one;
  for (std::size_t i = 0; i < values.size(); ++i) {
    inverses[i] = product;
    product = multiply(product, values[i]);
  }
  if (!invert(product)) return false;
  for (std::size_t i = values.size(); i-- > 0;) {
    inverses[i] = multiply(inverses[i], product);
    product = multiply(product, values[i]);
  }
  return true;
}

}  // namespace gpucrypt
