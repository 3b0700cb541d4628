// Turns the text of a record into the typed values of an item. Each thread has its own parser.
#pragma once

#include "core/frontends/formats/sources/field_reader.hpp"
#include "core/frontends/formats/sources/table_header.hpp"
#include "core/frontends/formats/sources/unseen_names.hpp"
#include "core/frontends/formats/syntax/origin.hpp"

namespace gpucrypt {

/// What the parsers of one job share.
struct Reading {
  const InputOptions& options;
  const Schema& schema;
  Framing framing;
  std::optional<TableHeader> header;
  UnseenNames& unseen;
};

class Parser {
 public:
  virtual ~Parser() = default;

  /// `record` has kTextPadding readable bytes after it. Adds what it can to `kept`, even if it throws an
  /// ItemError. Broken JSON in an array or in an object that spans lines is a JobError.
  virtual void parse(std::string_view record, std::uint64_t line, FieldReader& fields,
                     std::vector<Kept>& kept) = 0;
};

std::unique_ptr<Parser> make_json_parser(const Reading& reading);
std::unique_ptr<Parser> make_table_parser(const Reading& reading);
/// For bare lines, lists of files or checksums, and binary records.
std::unique_ptr<Parser> make_line_parser(const Reading& reading);

/// Throws the ItemError that fails a whole record for the `fault` of `field`.
[[noreturn]] void refuse_record(ErrorCode code, std::string_view field, std::string_view fault);

/// Throws an ItemError if the command has no main field.
const Field& main_field_of(const Schema& schema);

}  // namespace gpucrypt
