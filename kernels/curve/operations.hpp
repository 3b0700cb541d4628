// The steps that curve programs are made of, as data. Each names the places that it reads and writes.
//
// Points and addends (table entries) are opaque, and stay in the scratch. Scalars and coordinates are plain
// numbers, least significant limb first, in any area.
#pragma once

#include <variant>

#include "kernels/bignum/place.hpp"

namespace gpucrypt {

namespace point_status {
inline constexpr Status out_of_range = Status::first_of_task;  ///< A coordinate is not below p.
inline constexpr Status off_curve = Status{3};
inline constexpr Status at_infinity = Status{4};  ///< The result has no affine coordinates.
}  // namespace point_status

/// What is known of the operands of `add_mixed`, whatever the secrets. It makes a Weierstrass sum cheaper.
enum class Summands : int {
  any,
  chord_or_identity,  ///< Their x differ, unless one of them is the identity.
  chord,              ///< Their x differ, and neither is the identity.
};

/// An encoded point is x and y in equally many quads, then a quad that starts with this. A compressed point
/// has zero for the coordinate that it leaves out: y on a Weierstrass curve, x on an Edwards curve.
enum class PointTag : Limb { whole, compressed_even, compressed_odd };

/// Validates and decompresses public points. A bad one settles the item's status and becomes the identity.
struct DecodePoints {
  Place encoded;
  Place points;
};

struct AddPoints {
  Place left;
  Place right;
  Place sums;
};

/// Writes P, P + s D, P + 2 s D and so on, for a `spacing` s.
struct ListMultiples {
  Place points;
  Place multiples;
  int count;
  int spacing;
  Place differences;  ///< The addends D. If it has no size, D is P.
};

/// Writes the X and Y of P, 2 P, ... `count` P over one Z, which takes no inversion. They are addends on an
/// isomorphic curve, and with a = 0 that has the same formulas. Needs a group of prime order, and the
/// points as `DecodePoints` leaves them.
struct ListOverOneZ {
  Place points;
  Place multiples;
  Place stash;  ///< An element for each multiple. The first is left holding Z.
  int count;
};

/// Divides out the denominators of `count` points an item, with one inversion for many items.
struct Normalise {
  enum class Into : int {
    addends,
    coordinates,  ///< x and y, each in half of the place. A point without them settles `at_infinity`.
    results,      ///< The same, and every other item is settled as `ok`.
  };

  Place points;
  Place stash;  ///< An element for each point.
  Place normalised;
  int count;
  int items_per_thread;
  Into into;
};

/// What all scalar multiplications have. Each scalar is below 2^bits.
struct Multiplication {
  Place scalars;
  Place base;  ///< A point, or the table that the algorithm documents.
  Place products;
  int bits;
};

/// Whether a digit of the scalar may become an address.
enum class Lookup : int { constant_time, vartime };

struct DoubleAndAdd : Multiplication {};

struct Ladder : Multiplication {
  int blind_bits;  ///< For `draw_blind`; fewer than the prime has.
};

/// The base is the addends P, 3 P, ... (2^(width - 1) - 1) P.
struct Wnaf : Multiplication {
  Place digits;  ///< Two bytes for each of bits / width + 1 digits.
  int width;
};

/// The base is the addends P, 2 P, ... 2^(width - 1) P.
struct Window : Multiplication {
  int width;
  /// 1; or 2 for the halves that `SplitScalars` writes, which lie from -2^bits to 2^bits - 1.
  int scalars_per_item;
  int careful_digits;  ///< Above so many low digits, the summands are `chord_or_identity`.
  Lookup lookup;
  Place table_z;   ///< From `ListOverOneZ`, on a curve with an endomorphism.
  int blind_bits;  ///< As for `Ladder`; zero for a public scalar.
};

/// `blocks` combs side by side, each with `teeth` teeth that are `spacing` bits apart.
struct CombShape {
  int teeth;
  int spacing;
  int blocks;

  GC_HD int block_bits() const { return teeth * spacing; }
  GC_HD int entries() const { return 1 << (teeth - 1); }

  /// A block's entries come in groups, of which each lane of a warp loads one entry.
  GC_HD int groups() const { return divide_up(entries(), kWarpLanes); }

  bool operator==(const CombShape&) const = default;
};

/// The base is a table from `CurveKernels::make_comb_table`, among the constants.
struct Comb : Multiplication {
  CombShape shape;
  int chord_steps;  ///< For so many first entries, the summands are `chord`.
  Lookup lookup;
};

/// The sum of two multiples. For each digit i, a table has the addends j 2^(width i) P, for j from 1 to
/// 2^(width - 1). The top digit has no sign, and may need twice as many. The stage is not constant-time.
struct TableSum {
  struct Term {
    Place scalars;
    Place table;  ///< Among the constants.
  };

  Term terms[2];
  Place sums;
  int digits;
  int width;
};

using CurveOperation = std::variant<DecodePoints, AddPoints, ListMultiples, ListOverOneZ, Normalise,
                                    DoubleAndAdd, Ladder, Wnaf, Window, Comb, TableSum>;

}  // namespace gpucrypt
