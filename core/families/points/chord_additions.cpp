#include "core/families/points/chord_additions.hpp"

#include "core/parameters/curves/curve_checks.hpp"

namespace gpucrypt {
namespace {

bool has_prime_order(const Curve& curve) {
  return curve.form == Curve::Form::weierstrass && generator_spans_curve(curve) && is_prime(curve.order);
}

/// False only if no choice of signs makes the powers of two in `powers` add up to a multiple of n.
/// Such a sum is twice the powers with plus, less all of them; and it is never zero.
bool may_reach_multiple(const Integer& powers, const Integer& n) {
  constexpr int kMostMultiplesToTry = 1024;
  if (powers > kMostMultiplesToTry * n) return true;
  for (Integer multiple = n; multiple <= powers; multiple += n) {
    const Integer twice_plus = multiple + powers;
    if ((twice_plus & (2 * powers)) == twice_plus) return true;
  }
  return false;
}

}  // namespace

/// Before digit i the sum so far is a multiple of 2^w and the digit is smaller, so they cancel as integers
/// only if both are zero; and together they are at most 2^(bits - i w) + 2^w. That is too little to cancel
/// modulo n if it is below n. Two halves a and b cancel only if n divides a^2 - a b + b^2.
int careful_window_digits(const Curve& curve, int bits, int width, bool split) {
  const int digits = bits / width + 1;
  if (!has_prime_order(curve)) return digits;
  const Integer limit = split ? Integer(sqrt(curve.order / 3)) : curve.order;
  int careful = 0;
  while (careful < digits && power_of_two(bits - careful * width) + power_of_two(width) >= limit) ++careful;
  return careful;
}

/// An entry, and the sum so far plus or minus that entry, are signed sums of known powers of two.
int comb_chord_steps(const Curve& curve, const CombShape& shape) {
  if (!has_prime_order(curve)) return 0;
  Integer first_block = 0;
  for (int tooth = 0; tooth < shape.teeth; ++tooth) first_block += power_of_two(tooth * shape.spacing);
  Integer so_far = 0;
  int steps = 0;
  for (int column = 0; column < shape.spacing; ++column) {
    so_far *= 2;
    for (int block = 0; block < shape.blocks; ++block, ++steps) {
      so_far += first_block << block * shape.block_bits();
      if (may_reach_multiple(first_block, curve.order) || may_reach_multiple(so_far, curve.order))
        return steps;
    }
  }
  return steps;
}

}  // namespace gpucrypt
