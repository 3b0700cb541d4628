// Text made safe for a JSON string or for a terminal.
#pragma once

#include <string>
#include <string_view>

#include "core/plumbing/support/buffer.hpp"

namespace gpucrypt {

/// True for printable ASCII without quotes or backslashes. Branches on the length alone.
bool is_plain(std::string_view text);

bool is_utf8(std::string_view text);

/// Appends `text` in quotes. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string_view text, Buffer& json);

/// For a path or a name in a message: control characters and bytes that are not UTF-8 become \xNN.
std::string printable(std::string_view text);

}  // namespace gpucrypt
