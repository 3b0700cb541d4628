#include "core/plumbing/text/json_fault.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/json_text.hpp"

namespace gpucrypt {
namespace {

/// Text of the same syntax without its secrets: digits are 0 or 1, and in strings all base64 is "a".
SecretBytes without_secrets(std::string_view text) {
  SecretBytes masked;
  bool in_string = false;
  std::size_t escape_end = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (i < escape_end) {
      // An escape stays as it is.
    } else if (c == '\\') {
      escape_end = i + (text.substr(i).starts_with("\\u") ? 6 : 2);
    } else if (c == '"') {
      in_string = !in_string;
    } else if (in_string && contains_any(kBase64Digits, {&c, 1})) {
      c = 'a';
    } else if (is_digit(c) && c != '0') {
      c = '1';
    }
    masked.push_back(c);
  }
  return masked;
}

/// simdjson does not say where, and nlohmann-json does not wipe what it reads.
std::optional<std::size_t> offset_of_fault(std::string_view text) {
  try {
    std::ignore = nlohmann::json::parse(as_text(without_secrets(text)));
  } catch (const nlohmann::json::parse_error& error) {
    return std::min(error.byte - 1, text.size());
  } catch (const nlohmann::json::out_of_range&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> locate_json_fault(std::string_view text, std::string_view hint) {
  const std::optional<std::size_t> offset = offset_of_fault(text);
  if (!offset) return std::nullopt;
  std::string cause(explain_bad_json(trim(text)));
  if (contains(cause, "record")) {  // That advice is not for whole files.
    cause = *offset == text.size()
                ? "it is cut short"
                : fmt::format("check its quotes and brackets{}{}", hint.empty() ? "" : "; ", hint);
  }
  const std::string_view before = text.substr(0, *offset);
  return fmt::format(" at line {}, column {}: {}", count_of(before, '\n') + 1,
                     before.size() - (before.rfind('\n') + 1) + 1, cause);
}

}  // namespace gpucrypt
