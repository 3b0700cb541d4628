// How records are written down, once `--input-format auto` has looked.
#pragma once

#include <cstddef>

#include "core/plumbing/support/limits.hpp"

namespace gpucrypt {

struct Framing {
  enum class Syntax {
    json_values,  ///< The elements of arrays, or values that span lines.
    json_lines,
    loose_lines,  ///< Bare values, except for lines that start like a JSON object or string.
    bare_lines,
    verbatim_lines,
    files,
    checksums,
    certutil,  ///< Checksums as Windows writes them: a heading, and the digest on the next line.
    table,
    binary,
  };

  Syntax syntax = Syntax::loose_lines;
  char line_end = '\n';
  bool keeps_blank_lines = false;
  char separator = ',';   ///< Of a table.
  std::size_t width = 0;  ///< Of a binary record.
  std::size_t most_row_bytes = kMaxRecordBytes;

  bool is_json() const { return syntax == Syntax::json_values || syntax == Syntax::json_lines; }
  bool is_list() const {
    return syntax == Syntax::files || syntax == Syntax::checksums || syntax == Syntax::certutil;
  }
  /// True if a record can be found without reading all that comes before it.
  bool has_random_access() const {
    return syntax != Syntax::json_values && syntax != Syntax::table && syntax != Syntax::certutil;
  }
};

}  // namespace gpucrypt
