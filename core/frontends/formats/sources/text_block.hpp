// A run of whole records, as the reader hands it to a worker.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "core/frontends/formats/syntax/splitter.hpp"
#include "core/plumbing/support/bytes.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {

/// A block is handed over after this much silence on a pipe, or this long after its first record.
inline constexpr std::chrono::milliseconds kSilence{2};
inline constexpr std::chrono::milliseconds kLongestHold{50};

/// Reused from one read to the next, so that its memory is too.
struct TextBlock {
  /// Where a record is in `text`.
  struct Extent {
    std::uint64_t line;
    std::uint32_t start;
    std::uint32_t size;  ///< Above kMaxRecordBytes for a record whose text was dropped.
  };

  /// Offsets in the input, from the start of a record to the end of one.
  struct Range {
    std::uint64_t start;
    std::uint64_t end;
  };

  /// The number of records in `text`.
  std::size_t size() const { return extents.size(); }

  Extent extent_of(const Splitter::Piece& piece) const {
    return {piece.line, static_cast<std::uint32_t>(piece.text.data() - as_text(text).data()),
            static_cast<std::uint32_t>(piece.text.size())};
  }

  /// Throws an ItemError if it is past the limit.
  std::string_view record_at(const Extent& extent) const {
    if (extent.size <= kMaxRecordBytes) return {as_text(text).data() + extent.start, extent.size};
    throw ItemError(ErrorCode::limit_exceeded, "record: longer than the limit of " +
                                                   std::to_string(kMaxRecordBytes / kMebibyte) + " MiB");
  }

  SecretBytes text;  ///< With kTextPadding bytes after its last record.
  std::vector<Extent> extents;

  /// Set in place of the text if the worker is to read that itself. The lines of such ranges are counted
  /// only then, so every `line` leaves out those of the ranges before it.
  std::optional<Range> unread;
  std::uint64_t first_line = 0;

  std::size_t input_bytes = 0;  ///< How much of the input the block covers.
  bool starved = false;         ///< The reader had to wait for a slow producer before or during this block.
};

}  // namespace gpucrypt
