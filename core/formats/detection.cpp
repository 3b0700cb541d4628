#include "core/formats/detection.hpp"

#include <fmt/core.h>

#include "core/support/error.hpp"
#include "core/support/log.hpp"
#include "core/text/characters.hpp"
#include "core/text/encoding.hpp"
#include "core/text/json_text.hpp"
#include "core/text/value_scanner.hpp"

namespace gpucrypt {
namespace {

using Syntax = Layout::Syntax;
using namespace std::string_view_literals;

bool is_binary_byte(char c) { return is_control(c) && !is_space(c); }

/// One random byte in nine is a control character. Junk in one line of a good file must not count.
bool looks_binary(std::string_view head) {
  const std::string_view sample = head.substr(0, 1024);
  const std::size_t controls = std::ranges::count_if(sample, is_binary_byte);
  if (controls < 6 || controls < sample.size() / 25 || contains(sample, "\n{\"")) return false;
  const std::string_view first = sample.substr(0, sample.find('\n'));
  return first.size() < 16 || std::ranges::any_of(first, is_binary_byte);
}

void refuse_binary(std::string_view head) {
  constexpr std::pair<std::string_view, std::string_view> kSignatures[] = {
      {"\x1F\x8B\x08", "compressed with gzip; pipe it through zcat"},
      {"\x28\xB5\x2F\xFD", "compressed with zstd; pipe it through zstdcat"},
      {"\3757zXZ", "compressed with xz; pipe it through xzcat"},
      {"PK\x03\x04", "a ZIP archive or a spreadsheet; save the values as text, one to a line"}};
  for (const auto& [signature, kind] : kSignatures) {
    if (head.starts_with(signature)) throw JobError(fmt::format("the input is {}", kind));
  }
  if (!looks_binary(head)) return;
  const std::size_t zeros = std::ranges::count(head, '\0');
  if (zeros >= head.size() / 3 && zeros < head.size()) {
    throw JobError("the input looks like UTF-32, or UTF-16 without a byte-order mark; save it as UTF-8");
  }
  throw JobError(
      "the input is binary, and records are text; for one binary value such as a ciphertext, "
      "pipe in 'base64 -w0 FILE'");
}

void refuse_other_text(std::string_view first, std::string_view second, std::string_view head) {
  if (first.starts_with("-----BEGIN ") || contains(head, "\n-----BEGIN ")) {
    throw JobError("the input is a PEM file; give a key with --key, and the records as the input");
  }
  if (contains(first, "\":")) return;
  for (const std::string_view separator : {","sv, ";"sv, "\t"sv}) {
    if (!contains(first, separator) || !contains(second, separator)) continue;
    throw JobError(
        "the input looks like CSV or another table, which is not read; pass one column without its header "
        "(tail -n +2 FILE | cut -d, -f2), or convert the rows to JSON Lines");
  }
}

/// Its "items" would be ignored, as any other field of a record is.
void refuse_job_file(std::string_view head) {
  const std::string_view object = head.substr(0, ValueScanner().scan(head));
  const auto has = [&](std::string_view name) { return contains(object, fmt::format("\"{}\":", name)); };
  if (has("version") && has("command") && (has("items") || has("input"))) {
    throw JobError("the input looks like a job file; give it to 'gpucrypt run', or name an --input-format");
  }
}

/// base64(1) wraps at 76 characters and OpenSSL at 64. A list of short values can look the same.
void warn_if_wrapped(std::string_view head) {
  std::string_view line = trim(take_line(head));
  const std::size_t width = line.size();
  if ((width != 64 && width != 76) || is_hex(line)) return;
  while (line.size() == width && !line.ends_with('=')) line = trim(take_line(head));
  if (line.size() >= width || line.empty() || line.size() % 4 != 0) return;
  logger().warn(
      "the input looks like base64 wrapped at {} characters, but each line is read as one value; "
      "encode with 'base64 -w0', or give --input-format lines if the lines are separate values",
      width);
}

/// An object that is open at the end of its first line is either pretty-printed or a broken JSON line.
bool continues_object(std::string_view first, std::string_view after) {
  const std::size_t start = after.size() - trim_start(after).size();
  const bool indented = start > 0 && (after[start - 1] == ' ' || after[start - 1] == '\t');
  if (after[start] == '{') return indented && (first.ends_with(':') || first.ends_with('['));
  return indented || first == "{" || contains("\"}],:", after.substr(start, 1));
}

/// `first` is a line that starts with a brace, and `after` is the text after it.
std::optional<Syntax> detect_objects(std::string_view first, std::string_view after, bool whole, bool last) {
  int closed = 0;
  ValueScanner scanner;
  std::string_view rest = first;
  for (; rest.starts_with('{'); ++closed) {
    scanner = {};
    rest = trim_start(rest.substr(scanner.scan(rest)));
    if (scanner.state() != ValueScanner::State::closed) break;
  }
  if (!whole) return closed > 1 ? std::optional(Syntax::json_values) : std::nullopt;

  scanner.scan("\n");
  const bool open = scanner.state() == ValueScanner::State::open;
  if (open && !trim(after).empty()) {
    return continues_object(first, after) ? Syntax::json_values : Syntax::json_lines;
  }
  if (open && !last) return std::nullopt;
  return closed > 1 || first == "{" ? Syntax::json_values : Syntax::json_lines;
}

/// Classic Mac OS, and some spreadsheets to this day, end lines with a carriage return alone.
char line_end_of(std::string_view text) {
  return !contains(text, "\n") && contains(trim_end(text), "\r") ? '\r' : '\n';
}

}  // namespace

std::optional<Layout> detect_line_end(Syntax syntax, std::string_view head, bool last) {
  const char line_end = line_end_of(head);
  return last || contains(head, {&line_end, 1}) ? std::optional(Layout{syntax, line_end}) : std::nullopt;
}

std::optional<Layout> detect_layout(std::string_view head, bool last) {
  refuse_binary(head);
  const std::string_view text = trim_start(head);
  if (text.starts_with('[')) return Layout{Syntax::json_values};

  const char line_end = line_end_of(text);
  const bool whole = last || contains(text, {&line_end, 1});
  std::string_view after = text;
  const std::string_view first = trim(take_line(after, line_end));
  if (first.starts_with('{')) {
    refuse_job_file(text);
    const std::optional<Syntax> syntax = detect_objects(first, after, whole, last);
    return syntax ? std::optional(Layout{*syntax, line_end}) : std::nullopt;
  }
  if (!whole) return std::nullopt;

  after = trim_start(after);
  const std::string_view second = trim(take_line(after, line_end));
  if (!explain_remark(first).empty() && (second.starts_with('[') || second == "{")) {
    throw JobError(fmt::format("the first line is not JSON: {}", explain_remark(first)));
  }
  if (second.starts_with('{')) return Layout{Syntax::json_lines, line_end};
  refuse_other_text(first, second, text);
  warn_if_wrapped(text);
  return Layout{Syntax::loose_lines, line_end};
}

}  // namespace gpucrypt
