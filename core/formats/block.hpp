// A run of whole records, as the reader hands it to a parser.
#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <vector>

#include "core/support/bytes.hpp"

namespace gpucrypt {

class HexWatch;

/// How records are written down, once `--input-format auto` has looked.
struct Layout {
  enum class Syntax {
    json_values,  ///< The elements of arrays, or values that span lines.
    json_lines,
    loose_lines,  ///< Bare values, except for lines that start like a JSON object or string.
    bare_lines,
    verbatim_lines,
    files,
    checksums,
  };

  Syntax syntax = Syntax::loose_lines;
  char line_end = '\n';
};

/// Reused from one read to the next, so that its memory is too.
struct Block {
  /// Where a record is in `text`.
  struct Place {
    std::uint64_t line;
    std::uint32_t start;
    std::uint32_t size;  ///< Above kMaxRecordBytes for a record whose text was dropped.
  };

  /// The spaces after the last record, which simdjson may read.
  static constexpr std::size_t kPadding = 64;

  /// The number of records.
  std::size_t size() const { return places.size(); }

  /// Stores text that had to be rewritten, for as long as the block's own.
  std::string_view keep(std::string rewritten) { return kept.emplace_front(std::move(rewritten)); }

  /// How much of the input the block covers.
  std::size_t input_bytes = 0;

  /// The reader had to wait for a slow producer before or during this block.
  bool starved = false;

  std::uint64_t records_before = 0;
  HexWatch* hex_watch = nullptr;  ///< The reader's, since all parsers of a job share it.
  Layout layout;
  SecretBytes text;
  std::vector<Place> places;
  std::forward_list<std::string> kept;
};

}  // namespace gpucrypt
