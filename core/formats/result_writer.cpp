#include "core/formats/result_writer.hpp"

#include <fmt/core.h>

#include "core/text/escaping.hpp"
#include "core/text/integer_text.hpp"

namespace gpucrypt {
namespace {

bool has_line_end(std::string_view text) {
  return text.find('\n') != std::string_view::npos || text.find('\r') != std::string_view::npos;
}

[[noreturn]] void refuse_as_text(Field field, std::string_view reason) {
  throw ItemError(ErrorCode::not_text,
                  fmt::format("{}: {}; use --output-encoding base64 or hex", name_of(field), reason));
}

}  // namespace

void ResultWriter::put_quote() {
  if (!format_.raw) lines_.push_back('"');
}

void ResultWriter::start_value(Field field) {
  if (std::exchange(needs_separator_, true)) lines_.push_back(format_.raw ? ' ' : ',');
  if (format_.raw) return;
  lines_.push_back('"');
  put(name_of(field));
  put("\":");
}

void ResultWriter::bytes(Field field, ByteView value) {
  const Encoding encoding = encoding_of(field, format_.encoding);
  if (encoding == Encoding::text) {
    if (!is_utf8(as_text(value))) refuse_as_text(field, "not UTF-8 text");
    return text(field, as_text(value));
  }
  start_value(field);
  put_quote();
  encode(encoding, value, lines_);
  put_quote();
}

void ResultWriter::integer(Field field, LimbView magnitude, std::size_t width_bytes, bool negative) {
  start_value(field);
  put_quote();
  if (negative) lines_.push_back('-');
  if (format_.decimal) {
    append_decimal(magnitude, scratch_, lines_);
  } else {
    append_hex(magnitude, width_bytes, lines_);
  }
  put_quote();
}

void ResultWriter::text(Field field, std::string_view value) {
  if (format_.raw && has_line_end(value)) refuse_as_text(field, "holds a line end, which --raw cannot write");
  start_value(field);
  if (format_.raw) {
    put(value);
  } else {
    append_json_string(value, lines_);
  }
}

void ResultWriter::number(Field field, int value) {
  start_value(field);
  put(std::to_string(value));
}

void ResultWriter::boolean(Field field, bool value) {
  start_value(field);
  put(value ? "true" : "false");
}

void ResultWriter::marker(Field field) {
  start_value(field);
  put(format_.raw ? name_of(field) : "true");
}

void ResultWriter::begin(const Origin& origin) {
  origin_ = origin;
  line_start_ = lines_.size();
  needs_separator_ = false;
  counts_as_failed_ = false;
  if (format_.raw) return;

  lines_.push_back('{');
  if (!origin.id.empty()) {
    put("\"id\":");
    put(origin.id);
    needs_separator_ = true;
  }
  if (!origin.file.empty()) text(Field::file, origin.file);
}

void ResultWriter::end() {
  if (!format_.raw) lines_.push_back('}');
  lines_.push_back('\n');
  if (counts_as_failed_) ++failures_;
}

void ResultWriter::fail(const ItemError& error) {
  lines_.resize(line_start_);
  begin(origin_);
  if (format_.raw) {
    messages_.push_back(fmt::format("line {}: {}", origin_.line, printable(error.what())));
  } else {
    put(fmt::format(R"({}"error":{{"code":"{}","line":{},"message":)", needs_separator_ ? "," : "",
                    name_of(error.code()), origin_.line));
    append_json_string(error.what(), lines_);
    put("}");
  }
  count_as_failed();
  end();
}

void ResultWriter::clear() {
  lines_.clear();
  failures_ = 0;
  messages_.clear();
}

}  // namespace gpucrypt
