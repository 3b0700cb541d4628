// SHA-3 and SHAKE (FIPS 202), a state to a thread. Constant-time; lengths are public.
//
// Registers cannot be indexed, so a sponge has no cursor. It takes its whole message at once, from a function
// that gives any eight bytes of it, and hands its output to another.
#pragma once

#include "kernels/hash/keccak.hpp"
#include "kernels/target/bytes.hpp"

namespace gpucrypt::sha3 {

/// Eight bytes, little-endian.
using Lane = DoubleLimb;
inline constexpr int kLaneBytes = 8;

GC_HD Lane lane_of(Limb low, Limb high) { return Lane{high} << kLimbBits | low; }

/// The eight bytes from `place` on, with zeros for those before or after `bytes`.
GC_HD_NOINLINE Lane lane_at(ByteView bytes, std::int64_t place) {
  const auto size = static_cast<std::int64_t>(bytes.size());
  if (place >= 0 && place + kLaneBytes <= size)
    return lane_of(load_limb(bytes.data() + place), load_limb(bytes.data() + place + kLimbBytes));
  Lane lane = 0;
  for (std::int64_t i = place < 0 ? 0 : place; i < size && i < place + kLaneBytes; ++i)
    lane |= Lane{bytes[i]} << 8 * (i - place);
  return lane;
}

/// `Suffix` is the bits that tell the functions apart, and the padding's first one.
template <int RateLanes, Byte Suffix>
class Sponge {
 public:
  static constexpr int kRateLanes = RateLanes;
  static constexpr int kRateBytes = RateLanes * kLaneBytes;

  /// Absorbs a message of `size` bytes, whose lane i is `lane(i)`, with zeros after its end. `lane` is called
  /// once for each, in order. Where `size` is a constant below the rate, so is each i.
  template <class Size, class LaneAt>
  GC_HD Sponge(Size size, LaneAt lane) {
    const Size whole = size / kLaneBytes;
    const Size lanes = divide_up<Size>(size, kLaneBytes);
    const Lane suffix = Lane{Suffix} << 8 * (size % kLaneBytes);
    GC_ROLLED
    for (Size first = 0; first <= whole; first += RateLanes) {
      GC_UNROLL
      for (int i = 0; i < RateLanes; ++i) {
        if (first + i < lanes) state_[i] ^= lane(first + i);
        if (first + i == whole) state_[i] ^= suffix;
      }
      if (whole < first + RateLanes) state_[RateLanes - 1] ^= Lane{keccak::kLastPad} << 56;
      keccak::permute(state_);
    }
  }

  /// Absorbs byte strings at any alignment, one after another. On a GPU this is slower than whole lanes.
  template <class... Views>
  GC_HD static Sponge of(Views... parts) {
    return Sponge(static_cast<std::int64_t>((ByteView(parts).size() + ...)), [=](std::int64_t i) {
      std::int64_t place = i * kLaneBytes;
      Lane lane = 0;
      ((lane |= lane_at(parts, place), place -= static_cast<std::int64_t>(ByteView(parts).size())), ...);
      return lane;
    });
  }

  GC_HD ~Sponge() { wipe(state_); }

  /// Lane i of the current block of output. On a GPU, i must be a constant.
  GC_HD Lane operator[](int i) const {
    GC_VERIFY(is_within(i, 0, RateLanes - 1));
    return state_[i];
  }
  GC_HD Limb limb(int i) const { return static_cast<Limb>((*this)[i / 2] >> i % 2 * kLimbBits); }

  /// The start of the current block, as limbs lie in memory.
  template <int N>
  GC_HD Uint<N> limbs() const {
    Uint<N> start;
    GC_UNROLL
    for (int i = 0; i < N; ++i) start[i] = limb(i);
    return start;
  }

  GC_HD void next_block() { keccak::permute(state_); }

  /// Calls `put(i, lane)` for `count` lanes of output, from the current block on.
  template <class Put>
  GC_HD void squeeze(int count, Put put) {
    GC_ROLLED
    for (int first = 0; first < count; first += RateLanes) {
      if (first > 0) next_block();
      GC_UNROLL
      for (int i = 0; i < RateLanes; ++i) {
        if (first + i < count) put(first + i, state_[i]);
      }
    }
  }

 private:
  Lane state_[keccak::kLanes] = {};
};

using Sha256 = Sponge<17, 0x06>;
using Sha512 = Sponge<9, 0x06>;
using Shake128 = Sponge<21, 0x1F>;
using Shake256 = Sponge<17, 0x1F>;

}  // namespace gpucrypt::sha3
