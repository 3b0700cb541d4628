// Who works on a polynomial: a warp, with eight coefficients to a lane, or a thread of the CPU alone. The
// scheme is written once, on a member's `Share`, and all members make each call together. Constant-time.
#pragma once

#include <algorithm>

#include "kernels/ml_dsa/butterflies.hpp"
#include "kernels/ml_dsa/polynomial.hpp"
#include "kernels/target/warp.hpp"

namespace gpucrypt::ml_dsa {

/// A team's own memory, which for a warp is shared memory.
struct Workspace {
  Coefficients<kDegree + kDegree / 8> tile;  ///< For a warp's exchanges.
  Bitmap hints[kMostRows];
  Polynomial vector[kMostColumns + 1];  ///< A set uses one more than its columns, which is at least its rows.

  GC_HD static constexpr int bytes_for(const Parameters& set) {
    return sizeof(Workspace) - (kMostColumns - set.columns) * sizeof(Polynomial);
  }
};

class Alone {
 public:
  static constexpr int kMembers = 1;
  static constexpr int kShare = kDegree;
  using Share = Polynomial;

  Workspace& space;

  static int member() { return 0; }
  static Limb sum(Limb value) { return value; }
  static Mask any_negative(Coefficient value) { return Mask::from_bit(static_cast<Limb>(value) >> 31); }

  static const Share& load(const Polynomial& from) { return from; }
  static void store(const Share& share, Polynomial& to) { to = share; }

  template <Direction Way>
  static void transform(Share& share) {
    layers<Way, kDegree>(share.values, 1);
  }

  /// Sets coefficient i to `make` of field i. With three bits, it reads a byte beyond the end.
  template <class Make>
  static Share unpack(const Byte* packed, int bits, Make make) {
    Share share;
    for (int group = 0; group < kDegree / 8; ++group) {
      for (int j = 0; j < 8; ++j) {
        const int first = std::min(j * bits / 8, std::max(bits, kLimbBytes) - kLimbBytes);
        const Limb field = load_limb(packed + group * bits + first) >> (j * bits - 8 * first);
        share[8 * group + j] = make(static_cast<Coefficient>(field & ((1U << bits) - 1)));
      }
    }
    return share;
  }

  static void pack(const Share& share, int bits, Byte* packed) {
    for (int i = 0; i < packed_bytes(bits) / kLimbBytes; ++i)
      set_word(packed, i, packed_limb(i, bits, [&](int j) { return share[j]; }));
  }

  static Share bits_of(const Bitmap& bitmap) {
    Share share;
    for (int limb = 0; limb < kDegree / kLimbBits; ++limb) {
      for (int bit = 0; bit < kLimbBits; ++bit) share[kLimbBits * limb + bit] = bitmap.limbs[limb] >> bit & 1;
    }
    return share;
  }

  static void set_bits(const Share& share, Bitmap& bitmap) {
    pack(share, 1, reinterpret_cast<Byte*>(&bitmap));
  }
};

/// Lane m has the coefficients m + 32 j. Of a transform it has the quads m and m + 32, which is also how it
/// loads and stores any share. So what is stored untransformed is good only for the same lane to load.
class Warp {
 public:
  static constexpr int kMembers = kWarpLanes;
  static constexpr int kShare = kDegree / kMembers;
  using Share = Coefficients<kShare>;

  Workspace& space;
  int lane = warp::lane();

  GC_HD int member() const { return lane; }

  GC_HD Limb sum(Limb value) const {
    GC_UNROLL
    for (int apart = 1; apart < kMembers; apart *= 2) value += warp::read_lane(value, lane ^ apart);
    return value;
  }

  GC_HD static Mask any_negative(Coefficient value) {
    return ~Mask::zero(warp::ballot(static_cast<Limb>(value) >> 31));
  }

  GC_HD Share load(const Polynomial& from) const { return load_quads(from.values, 4 * lane, kDegree / 2); }
  GC_HD void store(const Share& share, Polynomial& to) const {
    store_quads(share, to.values, 4 * lane, kDegree / 2);
  }

  /// Three layers, three more and the last two each stay within the lanes, which trade coefficients between
  /// those. The tile has a gap of a quad after each 32, so that no two lanes meet in a bank.
  template <Direction Way>
  GC_HD void transform(Share& share) const {
    constexpr int kRow = 36;
    Coefficient* const tile = space.tile.values;
    Coefficient* const over_all = tile + lane;
    Coefficient* const over_row = tile + lane / 4 * kRow + lane % 4;
    const int quad = lane / 8 * kRow + lane % 8 * 4;
    const auto last_layers = [&] {
      layers<Way, 4>(share.values, 64 + lane);
      layers<Way, 4>(share.values + 4, 96 + lane);
    };

    if constexpr (Way == Direction::forward) {
      layers<Way, kShare>(share.values, 1);
      scatter(share, over_all, kRow);
    } else {
      last_layers();
      store_quads(share, tile, quad, 4 * kRow);
    }
    warp::sync();
    share = gather(over_row, 4);
    layers<Way, kShare>(share.values, 8 + lane / 4);
    scatter(share, over_row, 4);
    warp::sync();
    share = Way == Direction::forward ? load_quads(tile, quad, 4 * kRow) : gather(over_all, kRow);
    warp::sync();
    if constexpr (Way == Direction::forward) {
      last_layers();
    } else {
      layers<Way, kShare>(share.values, 1);
    }
  }

  /// Any 32 coefficients take `bits` whole limbs, so all of a lane's have the same shift.
  template <class Make>
  GC_HD Share unpack(const Byte* packed, int bits, Make make) const {
    const int first = lane * bits >> 5;
    const int last = (lane * bits + bits - 1) >> 5;
    Share share;
    GC_UNROLL
    for (int j = 0; j < kShare; ++j) {
      const Limb field = funnel_right(word_at<Limb>(packed, first + j * bits),
                                      word_at<Limb>(packed, last + j * bits), lane * bits & 31);
      share[j] = make(static_cast<Coefficient>(field & ((1U << bits) - 1)));
    }
    return share;
  }

  GC_HD void pack(const Share& share, int bits, Byte* packed) const {
    scatter(share, space.tile.values + lane, kMembers + 1);
    warp::sync();
    GC_ROLLED
    for (int i = lane; i < packed_bytes(bits) / kLimbBytes; i += kMembers)
      set_word(packed, i, packed_limb(i, bits, [&](int j) { return space.tile[j + (j >> 5)]; }));
    warp::sync();
  }

  GC_HD Share bits_of(const Bitmap& stored) const {
    const Bitmap bitmap = stored;
    Share share;
    GC_UNROLL
    for (int j = 0; j < kShare; ++j) share[j] = bitmap.limbs[j] >> lane & 1;
    return share;
  }

  GC_HD void set_bits(const Share& share, Bitmap& stored) const {
    Bitmap bitmap;
    GC_UNROLL
    for (int j = 0; j < kShare; ++j) bitmap.limbs[j] = warp::ballot(share[j]);
    if (lane == 0) stored = bitmap;
  }

 private:
  using Four = Coefficients<4>;

  GC_HD static Share load_quads(const Coefficient* from, int first, int apart) {
    const Four a = *reinterpret_cast<const Four*>(from + first);
    const Four b = *reinterpret_cast<const Four*>(from + first + apart);
    return {{a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]}};
  }

  GC_HD static void store_quads(const Share& s, Coefficient* to, int first, int apart) {
    *reinterpret_cast<Four*>(to + first) = {{s[0], s[1], s[2], s[3]}};
    *reinterpret_cast<Four*>(to + first + apart) = {{s[4], s[5], s[6], s[7]}};
  }

  GC_HD static Share gather(const Coefficient* from, int apart) {
    Share share;
    GC_UNROLL
    for (int j = 0; j < kShare; ++j) share[j] = from[j * apart];
    return share;
  }

  GC_HD static void scatter(const Share& share, Coefficient* to, int apart) {
    GC_UNROLL
    for (int j = 0; j < kShare; ++j) to[j * apart] = share[j];
  }
};

}  // namespace gpucrypt::ml_dsa
