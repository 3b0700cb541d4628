// What is done to every item before and after its arithmetic, written once for the GPU and the host.
//
// A codec is a small struct of columns and parameters:
//
//   struct Example {
//     Column messages;
//     Column results;
//     GC_HD void pack(Item&, ByteSpan input) const;    // checks the item, and writes over zeros
//     GC_HD void finish(Item&, const Outcome&) const;  // writes results, unless it refuses the item
//   };
//
// A visitor has `GC_HD void operator()(Item&) const` in their place, and goes with no arithmetic. A file
// under entries/ compiles them for a GPU with GC_CODEC(Example) or GC_VISITOR(Example).
#pragma once

#include <bit>
#include <type_traits>

#include "kernels/stage/batch.hpp"
#include "kernels/stage/item.hpp"

namespace gpucrypt {

/// An item after its arithmetic.
struct Outcome {
  Status status;  ///< Never `check_failed` or `unwritten`.
  ByteView input;
  ByteSpan output;
};

/// What the host must hear of a block before it takes the results.
struct Summary {
  Limb any_fault;
  Limb any_unsound;   ///< A result has failed its check, or was not written.
  DoubleLimb remark;  ///< Any one `Item::remark`, with its author in the high half.
};

/// Where stages note what has become of a block's items.
struct Ledger {
  Fault* faults;  ///< One for each item; null where they cannot fail.
  Summary* summary;

  GC_HD bool has_failed(std::size_t item) const {
    return faults != nullptr && faults[item].reason != Reason::none;
  }

  GC_HD void note(const Item& item, Limb author) const {
    if (item.remark() != 0) summary->remark = DoubleLimb{author} << kLimbBits | item.remark();
    if (!item.failed()) return;
    Fault fault = item.fault();
    fault.author = author;
    faults[item.index] = fault;
    summary->any_fault = 1;
  }
};

/// Items of one codec that lie side by side in a launch.
struct Tile {
  const void* codec;
  const Limb* items;  ///< Their indices, or null if those run on from `first`.
  Limb first;
  Limb count;
  Limb author;

  GC_HD std::size_t item(std::size_t place) const {
    return items != nullptr ? items[first + place] : first + place;
  }
};

/// The stage that gives each thread an item of a tile. A GPU launch has whole tiles of 128.
struct TileStage {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;

  const Tile* tiles;
  Ledger ledger;

  template <class Codec, class Work>
  GC_HD void with_item(const Batch& batch, const Thread& thread, Work work) const {
    const Tile& tile = tiles[thread.index / batch.tile_items];
    const auto place = static_cast<Limb>(thread.index % batch.tile_items);
    if (place >= tile.count) return;
    Item item(tile.item(place));
    if (ledger.has_failed(item.index)) return;
    work(*static_cast<const Codec*>(tile.codec), item);
    ledger.note(item, tile.author);
  }
};

/// An item that it refuses goes on as zeros, as padding does.
template <class Codec>
struct Packing : TileStage {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    batch.statuses[thread.index] = Status::unwritten;
    with_item<Codec>(batch, thread, [&](const Codec& codec, Item& item) {
      const ByteSpan input(const_cast<Byte*>(batch.input(thread.index)), batch.input_bytes);
      codec.pack(item, input);
      if (item.failed()) fill_with(input, 0);
    });
  }
};

template <class Codec>
struct Finishing : TileStage {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    with_item<Codec>(batch, thread, [&](const Codec& codec, Item& item) {
      const Status status = batch.statuses[thread.index];
      if (status == Status::check_failed || status == Status::unwritten) {
        ledger.summary->any_unsound = 1;
        if (ledger.faults != nullptr) ledger.faults[item.index].reason = Reason::unsound;
        return;
      }
      codec.finish(item, {status, ByteView(batch.input(thread.index), batch.input_bytes),
                          ByteSpan(batch.output(thread.index), batch.output_bytes)});
    });
  }
};

template <class Visitor>
struct Visiting : TileStage {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    with_item<Visitor>(batch, thread, [](const Visitor& visitor, Item& item) { visitor(item); });
  }
};

/// Tells an operation which route an item takes: a number, or a struct that is as long.
using Way = DoubleLimb;
inline constexpr Way kNoWay = ~Way{0};

template <class T>
GC_HD Way as_way(const T& parts) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer may be a way
  static_assert(sizeof(T) == sizeof(Way) && std::has_unique_object_representations_v<T>);
  Way way = 0;
  std::memcpy(&way, &parts, sizeof way);
  return way;
}

template <class T>
T parts_of(Way way) {
  return std::bit_cast<T>(way);
}

/// The visitor for a router, which has `GC_HD Way operator()(Item&) const`.
template <class Router>
struct FindingWays {
  Router router;
  Way* ways;

  GC_HD void operator()(Item& item) const { ways[item.index] = router(item); }
};

#define GC_CODEC(...)             \
  GC_ENTRY(Packing<__VA_ARGS__>); \
  GC_ENTRY(Finishing<__VA_ARGS__>)
#define GC_VISITOR(...) GC_ENTRY(Visiting<__VA_ARGS__>)
#define GC_ROUTER(...) GC_VISITOR(FindingWays<__VA_ARGS__>)

}  // namespace gpucrypt
