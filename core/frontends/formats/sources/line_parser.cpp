// Records that are one value each: bare lines, lists of files or of checksums, and binary records.

#include "core/frontends/formats/sources/parser.hpp"
#include "core/frontends/formats/syntax/checksum_line.hpp"
#include "core/plumbing/files/file.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

void refuse_blank(std::string_view text) {
  if (text.empty()) refuse_record(ErrorCode::missing_field, "record", "a blank line");
}

class BareParser final : public Parser {
 public:
  explicit BareParser(const Reading& reading) : reading_(reading) {
    if (reading.framing.syntax == Framing::Syntax::loose_lines) json_ = make_json_parser(reading);
  }

  void parse(std::string_view record, std::uint64_t line, FieldReader& fields,
             std::vector<Kept>& kept) override {
    const std::string_view text = trim(record);
    if (json_ && (text.starts_with('{') || text.starts_with('"')))
      return json_->parse(text, line, fields, kept);
    const Field& field = main_field_of(reading_.schema);
    if (reading_.framing.syntax == Framing::Syntax::verbatim_lines) return fields.read(field, record);

    refuse_blank(text);
    if (fields.is_null(field, text)) return fields.draft().set_null(field);
    if (equals_ignoring_case(text, field.name))
      refuse_record(ErrorCode::bad_record, field.name,
                    "this line is a column header; remove it, or give --input-format csv");
    // Such a line would be read as a value that has lost its leading zeros.
    if (field.never_short && reading_.options.encoding != Encoding::hex &&
        (text.size() == 64 || text.size() == 76)) {
      refuse_record(
          ErrorCode::bad_length, field.name,
          "this looks like one line of wrapped base64; put each value on one line, as 'base64 -w0' does");
    }
    if (fields.try_read(field, text)) return;
    // The decoder would join the parts, as it does those of a wrapped value.
    if (is_encoded(field.type) && contains_any(text, "\r\n")) {
      refuse_record(ErrorCode::bad_record, field.name,
                    "the file mixes two kinds of line end; save it with one");
    }
    fields.read(field, text);
  }

 private:
  const Reading& reading_;
  std::unique_ptr<Parser> json_;
};

class ListParser final : public Parser {
 public:
  explicit ListParser(const Reading& reading) : reading_(reading) {}

  void parse(std::string_view record, std::uint64_t /*line*/, FieldReader& fields,
             std::vector<Kept>& kept) override {
    const Schema::Listed* const listed = reading_.schema.listed;
    if (listed == nullptr)
      throw JobError("this command reads no lists of files or checksums; those are for sign and verify");
    const std::string_view text = reading_.framing.line_end == '\0' ? record : trim(record);
    refuse_blank(text);
    const auto name = [&](std::string_view file) {
      kept.push_back({reading_.options.naming.column_of(listed->file.name), file, Kept::Form::text, 0});
      fields.read(listed->file, file);
    };
    if (reading_.framing.syntax == Framing::Syntax::files) return name(with_spaces_if_real(text, record));

    Arena& arena = fields.draft().arena();
    const bool by_certutil = reading_.framing.syntax == Framing::Syntax::certutil;
    if (!by_certutil) refuse_other_line_ends(text);
    const ChecksumLine line = by_certutil ? split_certutil_lines(text, arena) : split_checksum_line(text);
    const bool ends_line = line.file.end() == text.end();
    const auto plain = [&](std::string_view file) {
      return line.escaped ? arena.copy(unescape_file_name(file)) : file;
    };
    name(with_spaces_if_real(
        plain(line.file), plain(ends_line ? std::string_view(line.file.begin(), record.end()) : line.file)));
    const char hash[] = {static_cast<char>(hash_of(line)), static_cast<char>(!line.tag.empty())};
    fields.draft().set(listed->hash, as_bytes(arena.copy({hash, sizeof hash})));
    fields.read(listed->digest, line.digest, Encoding::hex);
  }

 private:
  /// Spaces at the ends of a line are an accident, unless a file has them in its name.
  static std::string_view with_spaces_if_real(std::string_view trimmed, std::string_view whole) {
    return whole.size() != trimmed.size() && status_of(std::string(whole)) ? whole : trimmed;
  }

  /// The lines after such an end would pass for part of the first one's name.
  void refuse_other_line_ends(std::string_view text) const {
    if (reading_.framing.line_end == '\0') return;
    if (contains(text, {"\0", 1}))
      refuse_record(ErrorCode::bad_record, "record", "holds a NUL; for a list separated by NULs use -0");
    if (contains_any(text, "\r\n"))
      refuse_record(ErrorCode::bad_record, "record",
                    "the list mixes two kinds of line end; save it with one");
  }

  const Reading& reading_;
};

class BinaryParser final : public Parser {
 public:
  explicit BinaryParser(const Reading& reading)
      : field_(main_field_of(reading.schema)), is_signed_(reading.options.signed_records) {}

  void parse(std::string_view record, std::uint64_t /*line*/, FieldReader& fields,
             std::vector<Kept>& /*kept*/) override {
    Draft& draft = fields.draft();
    const ByteView value = as_bytes(record);
    if (field_.type != Type::integer) return draft.set(field_, value);
    const bool negative = field_.is_signed && is_signed_ != false && value[0] >= 0x80;
    if (negative && !is_signed_) {
      refuse_record(ErrorCode::bad_integer, field_.name,
                    "its top bit is set; give --signed if that is a sign, and --unsigned if not");
    }
    const ByteSpan number(draft.arena().take(value.size()), value.size());
    copy_reversed(value, number.data());
    if (negative) {
      reverse_bytes(number);
      negate_big_endian(number);
      reverse_bytes(number);
    }
    draft.set(field_, number, negative ? Presence::negative : Presence::present);
  }

 private:
  const Field& field_;
  std::optional<bool> is_signed_;
};

}  // namespace

std::unique_ptr<Parser> make_line_parser(const Reading& reading) {
  if (reading.framing.syntax == Framing::Syntax::binary) return std::make_unique<BinaryParser>(reading);
  if (reading.framing.is_list()) return std::make_unique<ListParser>(reading);
  return std::make_unique<BareParser>(reading);
}

}  // namespace gpucrypt
