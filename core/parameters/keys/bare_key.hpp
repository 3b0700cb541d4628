// What a key file seems to hold that has no signature: bare numbers, and DER that is no key or is cut short.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gpucrypt {

/// Says what `contents` look like, and what to do. Quotes nothing from them.
std::optional<std::string> explain_bare_key(std::string_view contents);

}  // namespace gpucrypt
