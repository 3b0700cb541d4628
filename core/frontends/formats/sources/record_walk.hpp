// Shows all records of an input to several threads, with their numbers, for a job that has no kernel.
#pragma once

#include "core/frontends/formats/sources/record_reader.hpp"

namespace gpucrypt {

/// Consecutive records, which last while they are visited.
struct Stretch {
  const TextBlock& block;
  std::uint64_t first;       ///< How many records come before it.
  std::uint64_t more_lines;  ///< What the block's lines lack.

  std::size_t size() const { return block.size(); }
  std::uint64_t line(std::size_t index) const { return block.extents[index].line + more_lines; }
  std::string_view operator[](std::size_t index) const { return block.record_at(block.extents[index]); }
};

/// `visit` is given each stretch, on any thread, and may append text for `write`, which gets that in the
/// order of the input. Returns the number of records, or passes on the first exception in that order. Needs a
/// reader that has started.
std::uint64_t walk_records(RecordReader& input, int threads,
                           const std::function<void(const Stretch&, Buffer& text)>& visit,
                           const std::function<void(ByteView text)>& write = {});

}  // namespace gpucrypt
