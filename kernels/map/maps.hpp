// The maps onto curves as plans see them: their names, and their operations as data.
//
// A map is a curve of kernels/curve with constants of its own, and a function `point_from(uniform bytes)`.
// Its stages run in the same program as that curve's suite, and hand it points through the scratch.
#pragma once

#include <vector>

#include "kernels/curve/numbers.hpp"
#include "kernels/curve/operations.hpp"

namespace gpucrypt {

class P256Sswu;
class P384Sswu;
class P521Sswu;
class Secp256k1Sswu;
class P256Retries;
class Elligator2;
class Ristretto;
class X25519Digest;

/// The same map for a suite in words of 64 bits, which only a CPU has.
template <class Map>
class InWords;

/// What `MapStage::constants` holds. Each map's is compiled with its stages.
template <class Map>
std::vector<Quad> make_map_constants(const CurveNumbers& numbers);

struct MapPoints {
  Place uniform;
  Place points;
};

/// An operation that needs an inversion, and shares one among this many items.
struct SharesInversion {
  static constexpr int kItemsPerThread = 16;

  Place points;
  Place stash;  ///< An element for each point.
};

/// Divides out the denominators in place, which leaves points as `DecodePoints` does.
struct LevelPoints : SharesInversion {};

// Only `Ristretto` has the rest. An encoding is 32 bytes.

/// Leaves points as `DecodePoints` does. A bad one settles `off_curve` and becomes the identity.
struct DecodeElements {
  Place encoded;
  Place points;
};

/// Settles each item as `ok`.
struct EncodeElements {
  Place points;
  Place encoded;
};

/// The same for twice each point, at a tenth of the cost.
struct EncodeDoubles : SharesInversion {
  Place encoded;
};

/// Modulo `order`, for numbers below 2^256.
struct HalveScalars {
  Place order;
  Place scalars;
  Place halves;
};

template <class Map, class Operation>
struct MapStage {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = Map::Field::kLimbs <= 8 ? 4 : 2;
  static constexpr bool kSharesInversion = std::is_base_of_v<SharesInversion, Operation>;

  Place constants;
  Operation operation;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const auto map_of = [&](int item) {
      const auto& curve = batch.constants<typename Map::Constants>(item);
      return Map(curve, *reinterpret_cast<const typename Map::Own*>(constants.within(&curve).quads));
    };
    if constexpr (kSharesInversion) {
      const ItemsOfThread items(batch, thread, Operation::kItemsPerThread);
      if (items.count > 0) run(map_of(items[0]), operation, batch, items);
    } else if (thread.index < batch.items) {
      run(map_of(thread.block_start()), operation, batch, thread.index);
    }
  }
};

}  // namespace gpucrypt
