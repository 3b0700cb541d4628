// The cells of one row of a table (RFC 4180).
#pragma once

#include <vector>

#include "core/plumbing/support/buffer.hpp"

namespace gpucrypt {

/// Sets `cells` to those of `row` as they are written, quotes and all. Returns false if text follows the
/// closing quote of one.
bool split_cells(std::string_view row, char separator, std::vector<std::string_view>& cells);

/// What a cell holds. It lies in `arena` only if it has doubled quotes.
std::string_view contents_of(std::string_view cell, Arena& arena);

/// Appends a cell that holds `text`. An empty one is quoted, since databases read a bare one as NULL.
void append_cell(std::string_view text, char separator, Buffer& row);

/// Appends a cell of another table: as it was written if every reader takes it so, and else in quotes.
void append_written_cell(std::string_view cell, char separator, Buffer& row);

/// True for a cell, as it was written, that databases mean as no value.
inline bool is_null_cell(std::string_view cell) { return cell.empty() || cell == "NULL" || cell == "\\N"; }

}  // namespace gpucrypt
