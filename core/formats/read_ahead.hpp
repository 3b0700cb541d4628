// Reads and splits the next blocks of a file of lines, each on a thread of its own. One thread cannot keep
// up with a GPU, and a line can be found without reading all that comes before it.
#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <optional>

#include "core/files/text_source.hpp"
#include "core/formats/block.hpp"

namespace gpucrypt {

/// Only ever a short cut: where it has no block to give, the source can be read in order as usual.
class ReadAhead {
 public:
  /// Offsets in the text. A line starts at `start`.
  struct Range {
    std::uint64_t start;
    std::uint64_t end;
  };

  /// A block takes whole lines, a little over `bytes` of them.
  struct Shape {
    Layout layout;
    std::size_t bytes;
    std::size_t max_records;
  };

  explicit ReadAhead(const TextSource& source) : source_(source) {}

  /// Has up to `count` blocks under way, which cover the start of `unread`.
  void request(Range unread, std::size_t count, const Shape& shape);

  /// Fills `block` with the first of those, as if that began at line 0, and returns how many lines it has.
  /// Drops them all instead if it has no records, or too many, and then ignores requests for a while.
  std::optional<std::uint64_t> take(Block& block);

 private:
  struct Part {
    SecretBytes text;
    std::vector<Block::Place> places;
    std::uint64_t lines = 0;
  };

  std::optional<std::uint64_t> end_of_line(std::uint64_t offset, char line_end);
  Part load(Part part, Range range, const Shape& shape) const;

  const TextSource& source_;
  SecretBytes probe_;
  Part spare_;  ///< Memory for the next part.
  std::uint64_t requested_end_ = 0;
  std::size_t requests_to_skip_ = 0;
  std::deque<std::future<Part>> parts_;
};

}  // namespace gpucrypt
