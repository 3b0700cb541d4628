#include "core/keys/secret_json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/support/bytes.hpp"
#include "core/support/error.hpp"
#include "core/support/limits.hpp"
#include "core/text/characters.hpp"
#include "core/text/json_text.hpp"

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

[[noreturn]] void refuse_json(std::string_view text, simdjson::error_code error) {
  const std::optional<std::size_t> offset = offset_of_fault(text);
  if (!offset) throw JobError(fmt::format("the JWK is not valid JSON: {}", simdjson::error_message(error)));
  std::string_view cause = explain_bad_json(trim(text));
  if (contains(cause, "record")) {  // That advice is not for keys.
    cause = *offset == text.size() ? "it is cut short"
                                   : R"(check its quotes and brackets; several keys go in {"keys":[...]})";
  }
  const std::string_view before = text.substr(0, *offset);
  throw JobError(fmt::format("the JWK is not valid JSON at line {}, column {}: {}",
                             count_of(before, '\n') + 1, before.size() - (before.rfind('\n') + 1) + 1,
                             cause));
}

}  // namespace

SecretJson::SecretJson(std::string_view text) {
  SecretBytes padded(text.begin(), text.end());
  padded.insert(padded.end(), simdjson::SIMDJSON_PADDING, 0);
  parser_.text_bytes = text.size();
  simdjson::error_code error = parser_.allocate(text.size(), kMaxJsonDepth);
  if (error == simdjson::SUCCESS) error = parser_.parse(padded.data(), text.size(), false).get(root_);
  if (error != simdjson::SUCCESS) refuse_json(text, error);
}

// simdjson keeps each string behind four bytes of length and before a NUL, so at most 5 bytes for 3. It
// copies whole vectors, which may reach into its padding.
SecretJson::WipingParser::~WipingParser() {
  if (doc.string_buf) explicit_bzero(doc.string_buf.get(), text_bytes / 3 * 5 + simdjson::SIMDJSON_PADDING);
}

}  // namespace gpucrypt
