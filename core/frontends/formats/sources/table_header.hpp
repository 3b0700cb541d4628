// Finds a table's header row at the start of the input, and its separator.
#pragma once

#include "core/frontends/formats/sources/input_options.hpp"
#include "core/frontends/formats/syntax/framing.hpp"

namespace gpucrypt {

struct TableHeader {
  Framing framing;
  std::string row;                 ///< As it was written.
  std::vector<std::string> cells;  ///< The same.
  std::vector<std::string> names;  ///< Without quotes or spaces around them.
  std::size_t end;                 ///< Where in the input the next row starts.
  std::uint64_t next_line;
  std::optional<std::uint64_t> doubtful_line;  ///< One above it that could be a record as well as a title.

  /// Spaces that the header has too are layout.
  bool is_padded(std::size_t column) const {
    return cells[column].starts_with(' ') || cells[column].ends_with(' ');
  }
  /// Sets `of_record` as `split_cells` does, and gives the fault of a row that is no record of this table.
  std::optional<std::string> split(std::string_view record, std::vector<std::string_view>& of_record) const;
};

/// Such a line is neither a header nor a title.
bool starts_json_object(std::string_view line);

/// The first row of `head` that names a field that the command needs, if only titles come before it. `last`
/// says that no more text will be looked at.
std::optional<TableHeader> find_table_header(std::string_view head, bool last, const InputOptions& options,
                                             const Schema& schema);

/// Throws a JobError that says which columns would do.
[[noreturn]] void refuse_table(std::string_view opening, const InputOptions& options, const Schema& schema);

/// Throws a JobError if the header leaves any doubt about which cells hold the fields.
void check_columns(const TableHeader& header, const InputOptions& options, const Schema& schema);

}  // namespace gpucrypt
