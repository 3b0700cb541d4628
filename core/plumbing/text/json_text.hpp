// The corners of JSON that simdjson leaves to its caller.
#pragma once

#include <string>
#include <string_view>

#include "core/plumbing/support/buffer.hpp"

namespace gpucrypt {

/// By the grammar alone, so any length and any exponent will do.
bool is_json_number(std::string_view token);

/// For the contents of a string. Half of a surrogate pair is allowed, as in the grammar.
bool has_valid_escapes(std::string_view contents);

/// Appends valid JSON without the spaces between its tokens.
void compact_json(std::string_view json, Buffer& compact);

/// Names a comment or a code fence at the start of `text`. Empty if there is neither.
std::string_view explain_remark(std::string_view text);

/// The likely cause of a syntax error, and its fix. Quotes nothing, since the text may be secret.
std::string_view explain_bad_json(std::string_view text);

}  // namespace gpucrypt
