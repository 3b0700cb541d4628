// The rows of an `IdentifierTable` in each of its syntaxes. Each thread has its own.
#pragma once

#include "core/frontends/formats/sources/parser.hpp"

namespace gpucrypt {

/// A row has kTextPadding readable bytes after it. One that is not sound is an ItemError.
class IdentifierRows {
 public:
  virtual ~IdentifierRows() = default;

  /// Empty if it is missing. It lasts until the next call.
  virtual std::string_view identifier_of(std::string_view row) = 0;

  /// These append a line with the identifier and the kept columns, as they were written.
  virtual void copy(std::string_view row, Buffer& text) = 0;
  virtual void copy_header(Buffer& /*text*/) {}
};

/// The identifier is the one field of the schema.
std::unique_ptr<IdentifierRows> make_identifier_rows(const Reading& reading);

}  // namespace gpucrypt
