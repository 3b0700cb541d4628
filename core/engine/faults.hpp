// What has become of a block's items, on the host and on its GPU, and the errors that follow from it.
#pragma once

#include <deque>
#include <unordered_map>

#include "core/batch/items.hpp"
#include "core/engine/block_memory.hpp"
#include "core/engine/route.hpp"

namespace gpucrypt {

/// A result on a GPU has failed its check, so the block must be computed again, with care.
struct UnsoundResult {};

class Faults {
 public:
  Faults(const Items& items, BlockMemory& memory) : items_(items), memory_(memory) {}

  /// Starts with the failures of the items themselves.
  void begin();

  /// Stages name a field by its slot. `field` must outlast the block.
  void know(const Field& field) { fields_[field.slot] = &field; }
  /// Returns the number that a tile gives as its author.
  Limb add_author(Explainer explain, std::function<void(std::size_t)> on_remark = {});

  /// For stages that are about to be launched. Without `of_items`, they work on other things than the
  /// block's items, which cannot fail.
  Ledger ledger(bool of_items = true);
  /// Waits for the GPU, and learns what it has noted. Throws an UnsoundResult.
  void settle();

  // These need it settled.

  bool any() const { return summary_.any_fault != 0; }
  bool has_failed(std::size_t item) const { return any() && faults_[item].reason != Reason::none; }
  void fail(std::size_t item, const ItemError& error);
  /// Needs an item that has failed. Equal faults share their error, which lasts until `begin`.
  const ItemError& error(std::size_t item);
  void pass_on_remark() const;

 private:
  struct Author {
    Explainer explain;
    std::function<void(std::size_t)> on_remark;
  };

  const Items& items_;
  BlockMemory& memory_;
  std::array<const Field*, Field::kSlots> fields_{};
  std::vector<Author> authors_;
  std::deque<ItemError> errors_;
  std::unordered_map<std::uint64_t, const ItemError*> explained_;

  std::vector<Fault> faults_;  ///< With a GPU, only once an item has failed.
  Summary summary_{};
  Ledger on_gpu_{};  ///< Its faults are null while the host's are newer.
  bool gpu_is_ahead_ = false;
};

}  // namespace gpucrypt
