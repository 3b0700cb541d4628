#include "core/frontends/formats/sources/table_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>

#include "core/frontends/formats/sources/rules.hpp"
#include "core/frontends/formats/syntax/cells.hpp"
#include "core/frontends/formats/syntax/splitter.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

constexpr std::string_view kSeparators = ",;\t";
constexpr int kMostTitleRows = 16;

/// The first line end outside quotes decides, since a cell may hold another kind.
char table_line_end(std::string_view text) {
  std::size_t first = text.find_first_of("\r\n\"");
  while (first != std::string_view::npos && text[first] == '"') {
    const bool opens = first == 0 || contains_any(text.substr(first - 1, 1), ",;\t|\"");
    first =
        text.find_first_of("\r\n\"", std::min(opens ? text.find('"', first + 1) : first, text.size()) + 1);
  }
  if (first == std::string_view::npos) return '\n';
  const std::size_t after = text.find_first_not_of('\r', first);
  return after == std::string_view::npos || text[after] == '\n' ? '\n' : '\r';
}

/// Excel's own way to say it: a first line such as sep=; or "sep=;".
std::optional<char> declared_separator(std::string_view head) {
  if (head.starts_with('"')) head.remove_prefix(1);
  if (head.size() < 5 || !equals_ignoring_case(head.substr(0, 4), "sep=")) return std::nullopt;
  return contains_any(head.substr(4, 1), ",;\t|") ? std::optional(head[4]) : std::nullopt;
}

std::vector<std::string> names_in(std::span<const std::string_view> cells) {
  Arena arena;
  std::vector<std::string> names;
  for (const std::string_view cell : cells) names.emplace_back(trim(contents_of(trim(cell), arena)));
  return names;
}

/// Up to the last filled cell, as a header may start with an unnamed column; but a lone cell counts as one.
std::size_t width_in_use(const std::vector<std::string>& names) {
  const std::size_t filled = names.size() - std::ranges::count(names, "");
  if (filled < 2) return filled;
  return std::find_if_not(names.rbegin(), names.rend(), std::mem_fn(&std::string::empty)).base() -
         names.begin();
}

/// A lone column with the main field's name is otherwise a list of bare values, of which the first fails.
bool is_said_to_be_table(const InputOptions& options) {
  const std::string path = lower_case(options.path);
  return options.separator || options.naming.keeps_all() || !options.naming.required().empty() ||
         path.ends_with(".csv") || path.ends_with(".tsv");
}

/// A row above the header, which is a title unless it could be a record.
struct RowAbove {
  std::vector<std::string> cells;
  std::uint64_t line;

  /// Headings over groups of columns may stand over the last one, but leave half of them empty.
  bool is_as_wide_as(const std::vector<std::string>& names) const {
    const std::size_t filled = cells.size() - std::ranges::count(cells, "");
    return filled > 1 && width_in_use(cells) >= width_in_use(names) && 2 * filled > width_in_use(names);
  }

  /// Where nothing says that the input is a table, any lone word could be a bare value. Else a number or a
  /// long word could, also in the column of a field.
  bool may_hold_value(std::size_t field_column, bool is_table) const {
    constexpr std::size_t kLongWord = 40;
    const std::string_view cell = cells.size() == 1             ? cells[0]
                                  : field_column < cells.size() ? std::string_view(cells[field_column])
                                                                : "";
    if (cell.empty() || contains(cell, " ")) return false;
    return (cells.size() == 1 && !is_table) || cell.size() >= kLongWord ||
           contains_only(cell, "0123456789") || cell.starts_with("0x");
  }
};

/// For a table without a header, whose first row must have a cell for each of --columns.
std::optional<TableHeader> header_from_options(Framing framing, std::string_view head, bool last,
                                               const InputOptions& options) {
  const std::optional<Splitter::Piece> row = make_row_splitter(framing, 1)->next(head, last);
  std::vector<std::string_view> cells;
  if (row) split_cells(row->text, framing.separator, cells);
  if (row ? cells.size() != options.columns.size() : !last) return std::nullopt;
  return TableHeader{framing,
                     fmt::format("{}", fmt::join(options.columns, std::string(1, framing.separator))),
                     options.columns,
                     options.columns,
                     0,
                     1};
}

std::optional<TableHeader> find_with(Framing framing, std::string_view head, bool last,
                                     const InputOptions& options, const Schema& schema) {
  const auto is_needed = [&](const std::string& name) {
    const Field* field = options.naming.field_in(name, schema);
    return field != nullptr &&
           (field->role != Field::Role::optional || options.naming.column_of(field->name) != field->name);
  };
  if (!options.columns.empty()) return header_from_options(framing, head, last, options);

  const std::unique_ptr<Splitter> rows = make_row_splitter(framing, 1);
  std::string_view rest = head;
  std::vector<std::string_view> cells;
  std::vector<RowAbove> above;
  for (int i = 0; i < kMostTitleRows; ++i) {
    const std::optional<Splitter::Piece> row = rows->next(rest, last);
    if (!row || starts_json_object(row->text)) break;
    if (i == 0 && declared_separator(row->text)) continue;

    const bool sound = split_cells(row->text, framing.separator, cells);
    std::vector<std::string> names = names_in(cells);
    const std::size_t needed = std::ranges::find_if(names, is_needed) - names.begin();
    if (!sound || needed == names.size()) {
      above.push_back({std::move(names), row->line});
      continue;
    }
    if (std::ranges::any_of(above, [&](const RowAbove& title) { return title.is_as_wide_as(names); })) break;

    const bool is_named = options.format == InputFormat::csv;
    const bool is_table = is_said_to_be_table(options);
    const auto value = std::ranges::find_if(
        above, [&](const RowAbove& title) { return !is_named && title.may_hold_value(needed, is_table); });
    if (names.size() == 1 && !is_named) {
      const bool is_main = options.naming.field_in(names[0], schema) == schema.main() &&
                           row->text.find('"') == std::string_view::npos;
      if (value != above.end() || (is_main && i == 0 && !is_table)) break;
    }
    return TableHeader{framing,
                       std::string(row->text),
                       {cells.begin(), cells.end()},
                       std::move(names),
                       head.size() - rest.size(),
                       rows->line(),
                       value != above.end() ? std::optional(value->line) : std::nullopt};
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> TableHeader::split(std::string_view record,
                                              std::vector<std::string_view>& of_record) const {
  if (!split_cells(record, framing.separator, of_record)) {
    return contains(record, "\\\"")
               ? R"(a backslash escapes a quote, where CSV doubles it; in MySQL, export with ESCAPED BY '"')"
               : "text follows the closing quote of a cell; double any quote inside a cell";
  }
  if (of_record.size() != names.size()) {
    return fmt::format(
        "{} {}, but the header has {}; put quotes around a cell that holds the separator, or "
        "check --separator",
        of_record.size(), of_record.size() == 1 ? "cell" : "cells", names.size());
  }
  if (names.size() > 1 && trim(record) == trim(row)) return "repeats the header; remove this row";
  return std::nullopt;
}

bool starts_json_object(std::string_view line) {
  line = trim_start(line);
  return line.starts_with('{') && trim_start(line.substr(1)).starts_with('"');
}

std::optional<TableHeader> find_table_header(std::string_view head, bool last, const InputOptions& options,
                                             const Schema& schema) {
  const std::optional<char> known =
      options.separator ? options.separator : declared_separator(trim_start(head));
  std::optional<TableHeader> best;
  for (const char separator : known ? std::string(1, *known) : std::string(kSeparators)) {
    std::optional<TableHeader> found;
    try {
      found = find_with(
          {.syntax = Framing::Syntax::table, .line_end = table_line_end(head), .separator = separator}, head,
          last, options, schema);
    } catch (const JobError&) {
      if (options.format == InputFormat::csv && known) throw;
    }
    const bool better = found && (!best || found->end < best->end ||
                                  (found->end == best->end && found->names.size() > best->names.size()));
    if (better) best = std::move(found);
  }
  return best;
}

void refuse_table(std::string_view opening, const InputOptions& options, const Schema& schema) {
  if (!options.columns.empty())
    throw JobError(fmt::format("--columns has {} names, but the first row has another number of cells",
                               options.columns.size()));
  std::vector<std::string_view> fields;
  std::vector<std::string_view> columns;
  for (const Field& field : schema.fields) {
    if (field.role != Field::Role::main && field.role != Field::Role::needed) continue;
    fields.push_back(field.name);
    columns.push_back(options.naming.column_of(field.name));
  }
  const std::string hint = fmt::format(
      "name the column with --field {}=COLUMN, and without a header name them all with --columns A,B{}",
      fields.at(0), options.separator ? ", and check --separator" : "");
  throw JobError(fmt::format("{} no header row with a column '{}'; {}", opening, fmt::join(columns, "' or '"),
                             options.hint_without_header.value_or(hint)));
}

void check_columns(const TableHeader& header, const InputOptions& options, const Schema& schema) {
  if (header.row.size() > kMaxRecordBytes)
    throw JobError(
        fmt::format("the header is longer than the limit of {} MiB for a row", kMaxRecordBytes / kMebibyte));
  if (header.doubtful_line) {
    throw JobError(
        fmt::format("line {}: this could be a record, but a header follows; give --input-format csv if it is "
                    "a title, or --input-format lines if the input is no table",
                    *header.doubtful_line));
  }
  for (const std::string& wanted : options.naming.required()) {
    if (has_name(header.names, wanted)) continue;
    throw JobError(fmt::format("the table has no column '{}', which --field or --keep names; it has {}",
                               wanted, fmt::join(header.names, ", ")));
  }
  if (const std::vector<const Field*> lost = lost_fields(header.names, options, schema); !lost.empty()) {
    throw JobError(
        fmt::format("the table has no column '{1}', which --field {0}={1} names; if that is meant for the "
                    "result alone, add --field {0}=",
                    lost[0]->name, options.naming.column_of(lost[0]->name)));
  }

  std::vector<const Field*> seen;
  for (const std::string& name : header.names) {
    const Field* const field = field_named(name, Holder::table, options, schema);
    if (field == nullptr) continue;
    if (std::ranges::count(seen, field) != 0)
      throw JobError(fmt::format("the table has two columns '{}'; rename one", name));
    seen.push_back(field);
  }
  if (const auto misspelling = find_misspelling(header.names, options, schema)) throw JobError(*misspelling);
}

}  // namespace gpucrypt
