#include "core/plumbing/text/json_text.hpp"

#include <simdjson.h>

#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/value_scanner.hpp"

namespace gpucrypt {
namespace {

bool take_one_of(std::string_view& text, std::string_view characters) {
  if (text.empty() || !contains(characters, text.substr(0, 1))) return false;
  text.remove_prefix(1);
  return true;
}

bool take_digits(std::string_view& text) {
  const std::size_t count = std::ranges::find_if_not(text, is_digit) - text.begin();
  text.remove_prefix(count);
  return count > 0;
}

/// A whole string, or one character of anything else.
std::string_view take_token(std::string_view& text) {
  const std::string_view token = text.substr(0, text.front() == '"' ? ValueScanner().scan(text) : 1);
  text.remove_prefix(token.size());
  return token;
}

/// The fault in one token, given the text after it; empty if there is none to see.
std::string_view explain_token(std::string_view token, std::string_view after) {
  const char next = after.empty() ? ' ' : after.front();
  if (token == "," && (after.empty() || next == '}' || next == ']')) return "a trailing comma; remove it";
  if (token == "'" || token == "\xE2") return "strings need straight double quotes";
  if ((token == "N" && after.starts_with("aN")) || (token == "I" && after.starts_with("nfinity")))
    return "NaN and Infinity are not JSON; write null, as pandas' to_json does";
  if (token == "0" && next == 'x') return "a hex number needs quotes around it";
  if (token == "{" && next != '"' && next != '}' && next != '\'' && next != '\xE2' && !after.empty()) {
    return "names need double quotes around them";
  }
  if (token.front() != '"') return "";
  if (std::ranges::any_of(token, is_control)) return "a string holds a control character; escape it";
  if (!has_valid_escapes(token)) return R"(a string holds a bad escape; write a backslash as \\)";
  return next == '"' ? "a comma or a colon is missing" : "";
}

}  // namespace

bool is_json_number(std::string_view token) {
  take_one_of(token, "-");
  if (!take_one_of(token, "0") && !take_digits(token)) return false;
  if (take_one_of(token, ".") && !take_digits(token)) return false;
  if (take_one_of(token, "eE")) {
    take_one_of(token, "+-");
    if (!take_digits(token)) return false;
  }
  return token.empty();
}

bool has_valid_escapes(std::string_view contents) {
  for (std::size_t i = contents.find('\\'); i != std::string_view::npos; i = contents.find('\\')) {
    contents.remove_prefix(i + 1);
    if (take_one_of(contents, "\"\\/bfnrt")) continue;
    if (!take_one_of(contents, "u")) return false;
    if (contents.size() < 4 || !contains_only(contents.substr(0, 4), kHexDigits)) return false;
  }
  return true;
}

void compact_json(std::string_view json, Buffer& compact) {
  Byte* const start = compact.room(json.size() + simdjson::SIMDJSON_PADDING);
  std::size_t size = 0;
  // It fails only for a string that is not closed, as in the id of a broken record.
  if (simdjson::minify(json.data(), json.size(), reinterpret_cast<char*>(start), size) != simdjson::SUCCESS)
    return compact.append("null");
  compact.end_at(start + size);
}

std::string_view explain_remark(std::string_view text) {
  if (text.starts_with("```")) return "a Markdown code fence; remove it";
  const bool comment = text.starts_with('#') || text.starts_with("//") || text.starts_with("/*");
  return comment ? "JSON has no comments; remove this one" : "";
}

std::string_view explain_bad_json(std::string_view text) {
  if (const std::string_view remark = explain_remark(text); !remark.empty()) return remark;
  if (!text.starts_with('{') && !text.starts_with('[') && !text.starts_with('"')) {
    return "an object starts with a brace, and a bare value needs double quotes";
  }
  for (std::string_view rest = text; !rest.empty();) {
    if (const std::string_view remark = explain_remark(rest); !remark.empty()) return remark;
    const std::string_view token = take_token(rest);
    rest = trim_start(rest);
    if (const std::string_view fault = explain_token(token, rest); !fault.empty()) return fault;
  }
  ValueScanner scanner;
  if (scanner.scan(text) < text.size()) return "more follows the record; put each on its own line";
  if (scanner.state() != ValueScanner::State::closed) {
    return "it is cut short, or lacks a quote or a bracket; records that span lines need --input-format json";
  }
  return "check its quotes, colons and commas";
}

}  // namespace gpucrypt
