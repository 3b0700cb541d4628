// Names as people type them.
#pragma once

#include <cctype>
#include <string>
#include <string_view>

namespace gpucrypt {

/// Lower case without hyphens or underscores, so that "SHA-256" and "sha256" compare equal.
inline std::string loose_name(std::string_view name) {
  std::string loose;
  for (const char c : name) {
    if (c != '-' && c != '_') loose += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return loose;
}

}  // namespace gpucrypt
