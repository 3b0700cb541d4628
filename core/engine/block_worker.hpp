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
  /// Gives the channel the results, in order, for as long as it wants them.
  void finish(Channel& channel);

  std::size_t size() const { return entries_.size(); }
  std::size_t held_bytes() const { return packer_.bytes(); }

  /// Set if an item ended the job. The results are those of the items before it.
  std::exception_ptr job_error() const { return job_error_; }

 private:
  /// Returns false if an item stops the job.
  bool pack_strip();

  bool stops_at_errors_;
  std::unique_ptr<Codec> codec_;
  Executor executor_;
  Items items_;
  Answers answers_;

  Packer packer_;
  std::vector<Packer::Entry> entries_;
  std::vector<ItemError> errors_;
  std::exception_ptr job_error_;
};

}  // namespace gpucrypt
