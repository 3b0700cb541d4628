#include "core/formats/sources/table_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>

#include "core/formats/sources/rules.hpp"
#include "core/formats/syntax/cells.hpp"
#include "core/formats/syntax/splitter.hpp"
#include "core/support/error.hpp"
#include "core/text/characters.hpp"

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

/// A title has fewer cells in use than the header. Above a single column only a space tells it from a bare
/// value, which must never be dropped.
std::optional<TableHeader> find_with(Framing framing, std::string_view head, bool last,
                                     const InputOptions& options, const Schema& schema) {
  const auto is_needed = [&](const std::string& name) {
    const Field* field = options.naming.field_in(name, schema);
    return field != nullptr &&
           (field->role != Field::Role::optional || options.naming.column_of(field->name) != field->name);
  };
  const std::unique_ptr<Splitter> rows = make_row_splitter(framing, 1);
  std::string_view rest = head;
  std::vector<std::string_view> cells;
  std::size_t widest_title = 0;
  bool has_bare_titles = false;
  bool titles_may_be_values = false;
  for (int i = 0; i < kMostTitleRows; ++i) {
    const std::optional<Splitter::Piece> row = rows->next(rest, last);
    if (!row || starts_json_object(row->text)) break;
    if (i == 0 && declared_separator(row->text)) continue;
    const bool sound = split_cells(row->text, framing.separator, cells);
    std::vector<std::string> names = names_in(cells);
    if (!sound || std::ranges::none_of(names, is_needed)) {
      widest_title = std::max(widest_title, width_in_use(names));
      has_bare_titles |= cells.size() == 1;
      titles_may_be_values |= cells.size() == 1 && !contains(trim(row->text), " ");
      continue;
    }
    if (widest_title > 1 && widest_title >= width_in_use(names)) break;
    if (names.size() == 1 && options.format != InputFormat::csv) {
      const bool is_main = options.naming.field_in(names[0], schema) == schema.main() &&
                           row->text.find('"') == std::string_view::npos;
      if (titles_may_be_values || (is_main && i == 0 && !is_said_to_be_table(options))) break;
    }
    return TableHeader{
        framing,
        std::string(row->text),
        {cells.begin(), cells.end()},
        std::move(names),
        head.size() - rest.size(),
        rows->line(),
        has_bare_titles && options.format != InputFormat::csv && !is_said_to_be_table(options)};
  }
  return std::nullopt;
}

}  // namespace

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
  std::vector<std::string_view> fields;
  std::vector<std::string_view> columns;
  for (const Field& field : schema.fields) {
    if (field.role != Field::Role::main && field.role != Field::Role::needed) continue;
    fields.push_back(field.name);
    columns.push_back(options.naming.column_of(field.name));
  }
  throw JobError(fmt::format("{} no header row with a column '{}'; name the column with --field {}=COLUMN{}",
                             opening, fmt::join(columns, "' or '"), fields.at(0),
                             options.separator ? ", and check --separator" : ""));
}

void check_columns(const TableHeader& header, const InputOptions& options, const Schema& schema) {
  for (const std::string& wanted : options.naming.required()) {
    if (has_name(header.names, wanted)) continue;
    throw JobError(fmt::format("the table has no column '{}', which --field or --keep names; it has {}",
                               wanted, fmt::join(header.names, ", ")));
  }
  for (const std::string& name : header.names) field_named(name, Holder::table, options, schema);
  for (const Field& field : schema.fields) {
    const auto holds = [&](const std::string& name) {
      return options.naming.field_in(name, schema) == &field;
    };
    const std::string_view column = options.naming.column_of(field.name);
    const auto count = std::ranges::count_if(header.names, holds);
    const auto is_unread_namesake = [&](const std::string& name) {
      return same_name(name, field.name) && options.naming.field_in(name, schema) == nullptr;
    };
    if (count == 0 && column != field.name && !column.empty() &&
        std::ranges::any_of(header.names, is_unread_namesake)) {
      throw JobError(fmt::format(
          "--field {0}={1} renames the input as well as the result, but the table has '{0}' and no '{1}'",
          field.name, column));
    }
    if (count < 2) continue;
    throw JobError(fmt::format("the table has two columns '{}'; rename one", column));
  }
}

}  // namespace gpucrypt
