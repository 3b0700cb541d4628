// Numbers spread over neighbouring lanes: lane r of a group holds limbs r K to r K + K - 1.
// Everything here is constant-time, and the whole warp must call it together.
#pragma once

#include "kernels/bignum/uint.hpp"
#include "kernels/target/warp.hpp"

namespace gpucrypt {

/// The lanes that share one number.
class Lanes {
 public:
  /// Needs `size` a power of two, up to 32.
  GC_HD explicit Lanes(int size)
      : size_(size), rank_(warp::lane() & (size - 1)), first_(warp::lane() - rank_) {}

  GC_HD int size() const { return size_; }
  GC_HD int rank() const { return rank_; }

  /// The `value` of the lane whose rank is `rank` modulo the size.
  GC_HD Limb read(Limb value, int rank) const {
    return warp::read_lane(value, first_ + (rank & (size_ - 1)));
  }

  GC_HD Mask all(Mask condition) const { return Mask::zero(votes(~condition)); }

  struct Carries {
    Limb in;   ///< Into this lane.
    Limb out;  ///< Out of the top lane.
  };

  /// Resolves all carries at once: adding the generating lanes' bits, moved up one, to the propagating
  /// lanes' bits ripples exactly as the carries do. No lane may do both.
  GC_HD Carries scan(Mask generates, Mask propagates) const {
    const DoubleLimb passing = votes(propagates);
    const DoubleLimb carries = ((DoubleLimb{votes(generates)} << 1) + passing) ^ passing;
    return {static_cast<Limb>(carries >> rank_) & 1, static_cast<Limb>(carries >> size_) & 1};
  }

 private:
  GC_HD Limb votes(Mask condition) const {
    return warp::ballot(condition.bit()) >> first_ & ~Limb{0} >> (kWarpLanes - size_);
  }

  int size_;
  int rank_;
  int first_;
};

/// a += b; returns the carry to every lane.
template <int K>
GC_HD Limb add_in_place(const Lanes& lanes, Uint<K>& a, const Uint<K>& b) {
  const Mask generates = Mask::from_bit(add_in_place(a, b));
  Limb common = a[0];
  GC_UNROLL
  for (int i = 1; i < K; ++i) common &= a[i];
  const Lanes::Carries carries = lanes.scan(generates, Mask::zero(~common));
  add_in_place(a, Uint<K>{{carries.in}});
  return carries.out;
}

/// a -= b; tells every lane whether that borrowed.
template <int K>
GC_HD Mask subtract_in_place(const Lanes& lanes, Uint<K>& a, const Uint<K>& b) {
  const Mask generates = subtract_in_place(a, b);
  const Lanes::Carries borrows = lanes.scan(generates, is_zero(a));
  subtract_in_place(a, Uint<K>{{borrows.in}});
  return Mask::from_bit(borrows.out);
}

template <int K>
GC_HD Mask less(const Lanes& lanes, Uint<K> a, const Uint<K>& b) {
  return subtract_in_place(lanes, a, b);
}

template <int K>
GC_HD Mask equal(const Lanes& lanes, const Uint<K>& a, const Uint<K>& b) {
  return lanes.all(equal(a, b));
}

}  // namespace gpucrypt
