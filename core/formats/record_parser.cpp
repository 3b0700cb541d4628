#include "core/formats/record_parser.hpp"

#include <fmt/core.h>

#include "core/formats/checksum_line.hpp"
#include "core/support/error.hpp"
#include "core/support/limits.hpp"
#include "core/text/characters.hpp"
#include "core/text/json_text.hpp"

namespace gpucrypt {
namespace {

using Syntax = Layout::Syntax;

[[noreturn]] void refuse(ErrorCode code, std::string_view field, std::string_view fault) {
  throw ItemError(code, fmt::format("{}: {}", field, fault));
}

[[noreturn]] void refuse_json(JsonMembers::Fault fault, std::string_view text, Syntax syntax,
                              std::uint64_t line) {
  if (fault == JsonMembers::Fault::too_deep) {
    refuse(ErrorCode::limit_exceeded, "record",
           fmt::format("nested beyond the limit of {} levels", kMaxJsonDepth));
  }
  if (fault == JsonMembers::Fault::not_utf8) {
    refuse(ErrorCode::bad_json, "record", "not UTF-8, as JSON must be; save the file as UTF-8");
  }
  const std::string message = fmt::format("not valid JSON: {}", explain_bad_json(text));
  // Without line ends to go by, nothing says that the records after this one were told apart rightly.
  if (syntax == Syntax::json_values) throw JobError(fmt::format("line {}: {}", line, message));
  refuse(ErrorCode::bad_json, "record", message);
}

/// One letter added, dropped or changed, or two neighbours swapped. `lower` is in lower case.
bool one_edit_apart(std::string_view name, std::string_view lower) {
  const std::size_t same = std::ranges::mismatch(name, lower, {}, to_lower).in1 - name.begin();
  name.remove_prefix(same);
  lower.remove_prefix(same);
  const auto match_after = [&](std::size_t in_name, std::size_t in_lower) {
    return in_name <= name.size() && in_lower <= lower.size() &&
           equals_ignoring_case(name.substr(in_name), lower.substr(in_lower));
  };
  return match_after(1, 0) || match_after(0, 1) || match_after(1, 1) ||
         (match_after(2, 2) && to_lower(name[0]) == lower[1] && to_lower(name[1]) == lower[0]);
}

std::optional<Field> find_field(const Schema& schema, std::string_view name) {
  for (const Field field : schema.fields) {
    if (equals_ignoring_case(name, name_of(field))) return field;
  }
  return std::nullopt;
}

bool is_id(const JsonMember& member) { return equals_ignoring_case(member.name, "id"); }

std::string_view on_one_line(std::string_view json, Block& block) {
  const bool container = json.front() == '{' || json.front() == '[';
  return container && contains_any(json, "\n\r\t") ? block.keep(compact_json(json)) : json;
}

}  // namespace

RecordParser::RecordParser(Schema schema, std::optional<Encoding> encoding)
    : schema_(std::move(schema)), encoding_(encoding), record_(encoding.value_or(Encoding::base64)) {}

Record& RecordParser::parse(Block& block, std::size_t index, Origin& origin) {
  fill(block, index, origin);
  if (block.records_before + index < HexWatch::kRecords && !encoding_ && !record_.listed_hash()) {
    block.hex_watch->see(record_, schema_);
  }
  return record_;
}

void RecordParser::fill(Block& block, std::size_t index, Origin& origin) {
  const Block::Place place = block.places[index];
  origin = {.line = place.line};
  record_.clear();
  if (place.size > kMaxRecordBytes) {
    refuse(ErrorCode::limit_exceeded, "record",
           fmt::format("longer than the limit of {} MiB", kMaxRecordBytes / kMebibyte));
  }
  const std::string_view whole = as_text(block.text).substr(place.start, place.size);
  const std::string_view text = trim(whole);
  switch (block.layout.syntax) {
    case Syntax::json_values:
    case Syntax::json_lines: return fill_from_json(text, block, origin);
    case Syntax::loose_lines:
      if (text.starts_with('{') || text.starts_with('"')) return fill_from_json(text, block, origin);
      [[fallthrough]];
    case Syntax::bare_lines: return fill_from_bare_line(text);
    case Syntax::verbatim_lines: return record_.set(main_field(), {Value::Kind::bare, whole});
    case Syntax::files:
    case Syntax::checksums:
      return fill_from_file_list(block.layout.line_end == '\0' ? whole : text, block, origin);
  }
}

Field RecordParser::main_field() const {
  if (!schema_.main)
    refuse(ErrorCode::bad_record, "record", "this command needs a JSON object, not a bare value");
  return *schema_.main;
}

void RecordParser::fill_from_bare_line(std::string_view text) {
  const Field field = main_field();
  if (equals_ignoring_case(text, name_of(field))) {
    refuse(ErrorCode::bad_record, name_of(field), "this line is a column header; remove it");
  }
  // No ciphertext is this short, and yet it would be read as one that has lost its leading zeros.
  if (field == Field::ciphertext && encoding_ != Encoding::hex && (text.size() == 64 || text.size() == 76)) {
    refuse(ErrorCode::bad_length, name_of(field),
           "this looks like one line of wrapped base64; put each value on one line, as 'base64 -w0' does");
  }
  record_.set(field, {Value::Kind::bare, text});
}

void RecordParser::fill_from_file_list(std::string_view text, Block& block, Origin& origin) {
  if (!find_field(schema_, name_of(Field::file))) {
    throw JobError("this command reads no lists of files or checksums; those are for sign and verify");
  }
  if (block.layout.syntax == Syntax::files) {
    origin.file = text;
  } else {
    const ChecksumLine line = split_checksum_line(text);
    origin.file = line.escaped ? block.keep(unescape_file_name(line.file)) : line.file;
    record_.set_listed_hash(hash_of(line));
    record_.set(Field::digest, {Value::Kind::bare, line.digest});
  }
  record_.set(Field::file, {Value::Kind::bare, origin.file});
}

void RecordParser::fill_from_json(std::string_view text, Block& block, Origin& origin) {
  const JsonMembers::Fault fault = json_.parse(text);
  const std::span<const JsonMember> members = json_.members();
  const auto id = std::ranges::find_if(members, is_id);
  if (id != members.end()) origin.id = on_one_line(id->written, block);
  if (fault != JsonMembers::Fault::none) refuse_json(fault, text, block.layout.syntax, origin.line);
  if (id != members.end() && std::any_of(id + 1, members.end(), is_id)) {
    refuse(ErrorCode::bad_record, "id", "given twice");
  }
  if (text.front() == '{') return fill_from_members();
  if (text.front() == '[')
    refuse(ErrorCode::bad_record, "record", "must be an object or one value, not an array");
  set_from_json(main_field(), text);
}

void RecordParser::fill_from_members() {
  bool strangers = false;
  for (const JsonMember& member : json_.members()) {
    if (const std::optional<Field> field = find_field(schema_, member.name)) {
      if (record_.has(*field)) refuse(ErrorCode::bad_record, name_of(*field), "given twice");
      set_from_json(*field, member.written);
    } else {
      strangers |= !is_id(member);
    }
  }
  if (strangers) refuse_misspelt_names();
  for (const auto& [one, other] : schema_.exclusive) {
    if (!record_.has(one) || !record_.has(other)) continue;
    refuse(ErrorCode::bad_record, name_of(one),
           fmt::format("cannot be given with {}; keep one", name_of(other)));
  }
}

void RecordParser::set_from_json(Field field, std::string_view written) {
  const std::optional<Value> value = json_.value_of(written);
  if (!value) refuse(ErrorCode::bad_encoding, name_of(field), "holds half of a UTF-16 surrogate pair");
  record_.set(field, *value);
}

void RecordParser::refuse_misspelt_names() const {
  for (const Field field : schema_.fields) {
    const std::string_view wanted = name_of(field);
    if (record_.has(field) || wanted.size() < 5) continue;
    for (const JsonMember& member : json_.members()) {
      if (!one_edit_apart(member.name, wanted)) continue;
      refuse(ErrorCode::bad_record, wanted,
             fmt::format("absent, but '{}' is one letter away; correct or rename that field", member.name));
    }
  }
}

}  // namespace gpucrypt
