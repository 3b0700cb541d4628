// Turns the records of a block into fields. Each thread has its own parser.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/formats/record.hpp"
#include "core/formats/record_reader.hpp"
#include "core/text/encoding.hpp"
#include "core/text/json_members.hpp"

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
  RecordParser(Schema schema, std::optional<Encoding> encoding);

  /// Parses record `index` of `block`. Fills in as much of `origin` as it can, even if it throws a
  /// ItemError. Broken JSON in an array or a multi-line object is a JobError.
  Record& parse(Block& block, std::size_t index, Origin& origin);

 private:
  void fill(Block& block, std::size_t index, Origin& origin);
  void fill_from_json(std::string_view text, Block& block, Origin& origin);
  void fill_from_bare_line(std::string_view text);
  void fill_from_file_list(std::string_view text, Block& block, Origin& origin);
  void fill_from_members();
  void set_from_json(Field field, std::string_view written);
  Field main_field() const;
  void refuse_misspelt_names() const;

  Schema schema_;
  std::optional<Encoding> encoding_;
  Record record_;
  JsonMembers json_;
};

}  // namespace gpucrypt
