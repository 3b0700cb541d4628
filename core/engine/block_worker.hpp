// Takes a block of items to its results. Each thread has its own, and reuses its memory.
#pragma once

#include <exception>

#include "core/engine/executor.hpp"
#include "core/engine/feed.hpp"
#include "core/engine/operation.hpp"

namespace gpucrypt {

class BlockWorker {
 public:
  BlockWorker(const Operation& operation, KernelSet& kernels, Meters& meters, bool stops_at_errors);

  /// Checks and packs the channel's items, until there are about as many as `portion` says. Returns true if
  /// the channel may have more.
  bool pack(Channel& channel, const Portion& portion);
  void compute(Gpu* gpu);
  /// Packs the outcomes of `compute` for the operation's next round. Returns false if it has no more.
  bool repack();
  /// Gives the channel the results, in order, for as long as it wants them.
  void finish(Channel& channel);

  std::size_t size() const { return packed_.entries.size(); }
  /// How many of those failed before they were computed.
  std::size_t failed() const { return packed_.errors.size(); }
  std::size_t held_bytes() const { return packed_.packer.bytes() + earlier_.packer.bytes(); }

  /// Set if an item ended the job. The results are those of the items before it.
  std::exception_ptr job_error() const { return job_error_; }

 private:
  /// The items of a block in one round.
  struct Packed {
    Packer packer;
    std::vector<Packer::Entry> entries;
    std::vector<ItemError> errors;

    void clear(std::size_t expected_items);
    /// Adds the item that `pack` gives to the packer, or else the ItemError that it throws.
    template <class Pack>
    void add(Pack pack);
    void add_failed(const ItemError& error);
  };
  class Outcomes;

  /// Returns false if an item stops the job.
  bool pack_strip();

  bool stops_at_errors_;
  int rounds_;
  std::unique_ptr<Codec> codec_;
  Executor executor_;
  Items items_;
  Answers answers_;

  int round_ = 0;
  Packed packed_;
  Packed earlier_;  ///< The round before, if any.
  std::exception_ptr job_error_;
};

}  // namespace gpucrypt
