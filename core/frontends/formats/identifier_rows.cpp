#include "core/frontends/formats/identifier_rows.hpp"

#include <fmt/format.h>

#include "core/frontends/formats/syntax/cells.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"
#include "core/plumbing/text/json_text.hpp"

namespace gpucrypt {
namespace {

[[noreturn]] void refuse_identifier(std::string_view fault) {
  refuse_record(ErrorCode::bad_record, "identifier", fault);
}

std::string_view unless_blank(std::string_view text) { return trim(text).empty() ? "" : text; }

std::string_view identifier_column(const Reading& reading) {
  return reading.options.naming.column_of(reading.schema.fields.front().name);
}

/// Unlike a batch command, this leaves out an `id` that --keep does not name.
bool is_copied(std::string_view column, const Reading& reading) {
  const Naming& naming = reading.options.naming;
  return naming.keeps_all() || same_name(column, identifier_column(reading)) ||
         has_name(naming.kept(), column);
}

/// As 5551234567.0, which pandas makes of the integers in a column that has a gap.
bool is_integer_as_float(std::string_view text) {
  if (!text.ends_with('0')) return false;
  const std::size_t mark = text.find_last_not_of('0');
  if (mark == std::string_view::npos || (text[mark] != '.' && text[mark] != ',')) return false;
  const std::string_view whole = text.substr(0, mark).substr(text.starts_with('-') ? 1 : 0);
  return !whole.empty() && std::ranges::all_of(whole, is_digit);
}

/// Rows of cells, in which other programs leave what would match falsely, or fail to match.
class CellRows : public IdentifierRows {
 protected:
  explicit CellRows(const Reading& reading) : fields_(reading.options) {}

  /// `written` is the trimmed cell, with any quotes.
  std::string_view checked(std::string_view written, std::string_view contents) const {
    if (written.size() <= 4 && may_be_missing(written)) {
      refuse_identifier(fmt::format(
          "{} may stand for a missing value; leave it empty if so, and else put it in double quotes",
          written));
    }
    if (is_integer_as_float(written)) {
      refuse_identifier(
          "an integer has been written as a float, as pandas does in a column with gaps, and would not "
          "match; "
          "export it as text or as Int64, or put it in double quotes if the fraction is meant");
    }
    const std::string_view text = trim(contents);
    if (text.starts_with("=\"") && text.ends_with('"')) {
      refuse_identifier(
          R"(="..." is a spreadsheet's formula, and would not match; export the values without that wrapping)");
    }
    return text.empty() ? "" : contents;
  }

 private:
  bool may_be_missing(std::string_view written) const {
    static constexpr Field kWithNullWords{.slot = 0, .name = "identifier", .type = Type::bytes};
    return fields_.is_null(kWithNullWords, written) || written == "N/A" || written == "#N/A" ||
           written == "<NA>";
  }

  FieldReader fields_;
};

class ListRows final : public CellRows {
 public:
  explicit ListRows(const Reading& reading) : CellRows(reading) {}

  std::string_view identifier_of(std::string_view row) override {
    const std::string_view trimmed = trim(row);
    if (is_null_cell(trimmed)) return {};
    if (contains(trimmed, "\r") || contains(trimmed, "\n"))
      refuse_identifier("the file mixes two kinds of line end; save it with one");
    // A program that exports one column may put it in quotes.
    if (trimmed.size() < 2 || !trimmed.starts_with('"') || !trimmed.ends_with('"') ||
        !split_cells(trimmed, '\n', cells_))
      return checked(trimmed, row);
    arena_.clear();
    return checked(trimmed, contents_of(trimmed, arena_));
  }

  void copy(std::string_view row, Buffer& text) override {
    text.append(row);
    text.push_back('\n');
  }

 private:
  std::vector<std::string_view> cells_;
  Arena arena_;
};

class TableRows final : public CellRows {
 public:
  TableRows(const Reading& reading, const TableHeader& header) : CellRows(reading), header_(header) {
    for (std::size_t column = 0; column < header.names.size(); ++column) {
      if (same_name(header.names[column], identifier_column(reading))) column_ = column;
      if (is_copied(header.names[column], reading)) copied_.push_back(column);
    }
  }

  std::string_view identifier_of(std::string_view row) override {
    split(row);
    const std::string_view trimmed = trim(cells_[column_]);
    if (is_null_cell(trimmed)) return {};
    arena_.clear();
    return checked(trimmed, contents_of(header_.is_padded(column_) ? trimmed : cells_[column_], arena_));
  }

  void copy(std::string_view row, Buffer& text) override {
    split(row);
    append_row(cells_, text);
  }

  void copy_header(Buffer& text) override { append_row(header_.cells, text); }

 private:
  void split(std::string_view row) {
    if (const auto fault = header_.split(row, cells_)) refuse_record(ErrorCode::bad_record, "record", *fault);
  }

  template <class Cells>
  void append_row(const Cells& cells, Buffer& text) const {
    for (const std::size_t column : copied_) {
      append_written_cell(cells[column], header_.framing.separator, text);
      text.push_back(column == copied_.back() ? '\n' : header_.framing.separator);
    }
  }

  const TableHeader& header_;
  std::size_t column_ = 0;
  std::vector<std::size_t> copied_;
  std::vector<std::string_view> cells_;
  Arena arena_;
};

class JsonRows final : public IdentifierRows {
 public:
  explicit JsonRows(const Reading& reading) : reading_(reading) {}

  std::string_view identifier_of(std::string_view row) override {
    json_.require_object(row, "record");
    std::optional<std::string_view> written;
    for (const JsonMember& member : json_.members()) {
      if (same_name(member.name, column_) && std::exchange(written, member.written))
        refuse_identifier("given twice");
    }
    if (!written) return {};

    const std::optional<JsonValue> value = json_.value_of(*written);
    if (!value) refuse_identifier("holds half of a UTF-16 surrogate pair");
    if (value->kind == JsonValue::Kind::null) return {};
    if (value->kind == JsonValue::Kind::string) return unless_blank(value->text);
    if (value->kind != JsonValue::Kind::number) refuse_identifier("must be a string or an integer");
    if (contains_any(value->text, ".eE"))
      refuse_identifier("a number with a fraction or an exponent may be rounded; export it as a string");
    return value->text;
  }

  void copy(std::string_view row, Buffer& text) override {
    json_.require_object(row, "record");
    Byte before = '{';
    for (const JsonMember& member : json_.members()) {
      if (!is_copied(member.name, reading_)) continue;
      text.push_back(std::exchange(before, ','));
      append_json_string(member.name, text);
      text.push_back(':');
      compact_json(member.written, text);
    }
    text.append("}\n");

    const auto is_seen = [&](const std::string& name) {
      return has_name(json_.members(), name, &JsonMember::name);
    };
    if (std::erase_if(unseen_, is_seen) > 0) reading_.unseen.note(unseen_);
  }

 private:
  const Reading& reading_;
  std::string_view column_ = identifier_column(reading_);
  std::vector<std::string> unseen_ = reading_.options.naming.required();
  JsonMembers json_;
};

}  // namespace

std::unique_ptr<IdentifierRows> make_identifier_rows(const Reading& reading) {
  if (reading.header) return std::make_unique<TableRows>(reading, *reading.header);
  if (reading.framing.is_json()) return std::make_unique<JsonRows>(reading);
  return std::make_unique<ListRows>(reading);
}

}  // namespace gpucrypt
