#include "core/parameters/keys/secret_json.hpp"

#include <fmt/format.h>

#include "core/parameters/keys/foreign_formats.hpp"
#include "core/plumbing/support/bytes.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/json_fault.hpp"

namespace gpucrypt {
namespace {

[[noreturn]] void refuse_json(std::string_view text, simdjson::error_code error) {
  const std::optional<std::string> fault = locate_json_fault(text, R"(several keys go in {"keys":[...]})");
  if (!fault && error == simdjson::NUMBER_ERROR)
    throw NoKey("this JSON has long bare numbers; write the key as a JWK, whose numbers are in base64url");
  throw JobError("the JWK is not valid JSON" +
                 fault.value_or(fmt::format(": {}", simdjson::error_message(error))));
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
