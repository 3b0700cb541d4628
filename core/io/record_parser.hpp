// Turns the records of a block into fields. Each thread has its own parser.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/io/encoding.hpp"
#include "core/io/record.hpp"
#include "core/io/record_reader.hpp"

namespace gpucrypt {

/// What a result repeats of its record. The views last until the block is read into again.
struct Origin {
  std::uint64_t line = 0;
  std::string_view id;    ///< JSON text on one line; empty if the record has none.
  std::string_view file;  ///< From a list of files or checksums; else empty.
};

class RecordParser {
 public:
  /// Without an `encoding`, bytes are base64, with one warning if the job's first values all look like hex.
  RecordParser(const Schema& schema, std::optional<Encoding> encoding);

  /// Parses record `index` of `block`. Fills in as much of `origin` as it can, even if it throws a
  /// RecordError.
  Record& parse(Block& block, std::size_t index, Origin& origin);
};

}  // namespace gpucrypt
