// Montgomery multiplication by coarsely integrated operand scanning (Koc, Acar and Kaliski, 1996),
// with K limbs to a lane and any number of lanes.
#pragma once

#include "kernels/bignum/lanes.hpp"
#include "kernels/bignum/product.hpp"
#include "kernels/bignum/shared_modulus.hpp"

namespace gpucrypt {

/// Arithmetic modulo an odd m below R = 2^(32 K lanes). Secret: operands and m. Public: K and the lanes.
template <int K>
class Cios {
 public:
  using Value = Uint<K>;

  GC_HD Cios(const Lanes& lanes, const Value& modulus, Limb negated_inverse)
      : lanes_(lanes), modulus_(modulus), negated_inverse_(negated_inverse) {}

  GC_HD Cios(const Lanes& lanes, const SharedModulus& modulus)
      : Cios(lanes, modulus.value.part<K>(lanes.rank()), modulus.negated_inverse) {}

  GC_HD const Lanes& lanes() const { return lanes_; }
  GC_HD const Value& modulus() const { return modulus_; }

  /// Returns a b / R mod m, in 2 (K lanes)^2 wide multiplies. Takes any operands. The sum before the last
  /// subtraction is below a b / R + m, so the result is below m if either operand is.
  ///
  /// Each pass adds K rows of a b and of q m to a lane's own limbs, and then moves the whole sum down one
  /// lane. Only lane 0 decides q, and nothing from lane 1 reaches its low limbs within a pass.
  GC_HD Value multiply(const Value& a, const Value& b) const {
    Uint<K + 1> running{};  // the top limb overlaps the next lane's first
    GC_ROLLED
    for (int source = 0; source < lanes_.size(); ++source) {
      Columns<2 * K + 1> sum(running);
      Uint<K + 1> from_above{};
      GC_UNROLL
      for (int i = 0; i < K; ++i) {
        sum.add_row(a, lanes_.read(b[i], source), i);
        const Limb low = sum.retire_with_multiple(
            modulus_, i, [this](Limb limb) { return lanes_.read(limb * negated_inverse_, 0); });
        from_above[i] = lanes_.read(low, lanes_.rank() + 1);  // the top lane gets lane 0's zero
      }
      running = sum.template merge<K + 1>(K);
      add_in_place(running, from_above);
    }
    Value result = slice<K>(running);
    const Limb from_below = lanes_.read(running[K], lanes_.rank() - 1);
    const Limb carry = add_in_place(lanes_, result, Value{{lanes_.rank() == 0 ? 0 : from_below}});
    return subtract_modulus_once(result, carry + lanes_.read(from_below, 0));
  }

  GC_HD Value square(const Value& a) const { return multiply(a, a); }

  /// Needs a, b < m; result < m.
  GC_HD Value add(Value a, const Value& b) const {
    const Limb carry = add_in_place(lanes_, a, b);
    return subtract_modulus_once(a, carry);
  }

 private:
  /// Subtracts m from overflow R + value, unless that would be negative.
  GC_HD Value subtract_modulus_once(const Value& value, Limb overflow) const {
    GC_VERIFY(overflow <= 1);
    Value reduced = value;
    const Mask borrowed = subtract_in_place(lanes_, reduced, modulus_);
    return select(borrowed & Mask::zero(overflow), value, reduced);
  }

  Lanes lanes_;
  Value modulus_;
  Limb negated_inverse_;
};

}  // namespace gpucrypt
