#include "core/frontends/formats/syntax/cells.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

/// Spaces may come before a cell's opening quote, as people type them after a comma.
std::optional<std::size_t> opening_quote(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && text[first] == '"' ? std::optional(first) : std::nullopt;
}

/// The end of `text` if there is none.
std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t quote = text.find('"', opening + 1);
  while (quote < text.size() - 1 && text[quote + 1] == '"') quote = text.find('"', quote + 2);
  return std::min(quote, text.size());
}

bool has_special(std::string_view text, char separator) {
  return std::ranges::any_of(std::array{separator, '"', '\r', '\n'},
                             [&](char c) { return text.find(c) != std::string_view::npos; });
}

}  // namespace

bool split_cells(std::string_view row, char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  for (bool sound = true;;) {
    const std::optional<std::size_t> opening = opening_quote(row);
    const std::size_t closed = opening ? std::min(closing_quote(row, *opening) + 1, row.size()) : 0;
    const std::size_t end = std::min(row.find(separator, closed), row.size());
    if (opening) sound &= trim_start(row.substr(closed, end - closed)).empty();
    cells.push_back(row.substr(0, end));
    if (end == row.size()) return sound;
    row.remove_prefix(end + 1);
  }
}

std::string_view contents_of(std::string_view cell, Arena& arena) {
  const std::optional<std::size_t> opening = opening_quote(cell);
  if (!opening) return cell;
  const std::string_view inner = cell.substr(*opening + 1, closing_quote(cell, *opening) - *opening - 1);
  if (inner.find('"') == std::string_view::npos) return inner;

  char* const plain = reinterpret_cast<char*>(arena.take(inner.size()));
  std::size_t size = 0;
  for (std::size_t i = 0; i < inner.size(); i += inner[i] == '"' ? 2 : 1) plain[size++] = inner[i];
  return {plain, size};
}

void append_cell(std::string_view text, char separator, Buffer& row) {
  if (!has_special(text, separator) && !is_null_cell(text) && !is_space(text.front()) &&
      !is_space(text.back()))
    return row.append(text);
  row.push_back('"');
  for (const char c : text) {
    if (c == '"') row.push_back('"');
    row.push_back(c);
  }
  row.push_back('"');
}

void append_written_cell(std::string_view cell, char separator, Buffer& row) {
  if (!has_special(cell, separator)) return row.append(cell);
  const std::string_view trimmed = trim_end(cell.substr(opening_quote(cell).value_or(0)));
  const bool is_quoted = trimmed.starts_with('"') && closing_quote(trimmed, 0) == trimmed.size() - 1;
  is_quoted ? row.append(trimmed) : append_cell(cell, separator, row);
}

}  // namespace gpucrypt
