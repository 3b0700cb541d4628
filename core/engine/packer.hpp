// Collects what the items of a block leave for the kernels, and for `Codec::finish`.
#pragma once

#include <unordered_map>

#include "core/engine/problem.hpp"
#include "core/plumbing/support/buffer.hpp"

namespace gpucrypt {

class Packer {
 public:
  /// Adds the item's one input for a kernel and returns it, zeroed. `problem` must last as long as the
  /// operation. An item whose answer needs no kernel adds none.
  ByteSpan add_item(const Problem& problem) {
    if (last_group_ == kNone || groups_[last_group_].problem != &problem) turn_to(problem);
    entry_.group = last_group_;
    return groups_[last_group_].add();
  }

  /// Appends to `Outcome::note`.
  void add_note(ByteView bytes) {
    notes_.append(bytes);
    entry_.note_size += static_cast<std::uint32_t>(bytes.size());
  }

  /// The item was too large for `problem`, and the codec has done its work on the CPU.
  void count_as_computed(const Problem& problem) { computed_.push_back(&problem); }

 private:
  friend class BlockWorker;

  static constexpr int kNone = -1;
  static constexpr int kFailed = -2;

  /// Where one item's parts went. Each group, the notes and the errors are in the order of their items.
  struct Entry {
    int group = kNone;
    std::uint32_t note_size = 0;
  };

  void clear(std::size_t expected_items);
  void turn_to(const Problem& problem);
  /// Takes back what the item in hand has added.
  void undo();
  std::size_t bytes() const;

  Entry entry_;
  Buffer notes_;
  std::vector<const Problem*> computed_;

  // Groups are dealt afresh for each block, in order of appearance, so memory follows the block and not
  // the number of keys that the job has seen.
  std::vector<Group> groups_;
  std::unordered_map<const Problem*, int> group_of_;
  int last_group_ = kNone;
  std::size_t expected_items_ = 0;
};

}  // namespace gpucrypt
