// One line from sha256sum and its kin, with or without --tag, or from `openssl dgst`.
#pragma once

#include <string>
#include <string_view>

#include "core/support/hash.hpp"

namespace gpucrypt {

struct ChecksumLine {
  std::string_view file;
  std::string_view digest;  ///< Hex, if the line is sound.
  std::string_view tag;     ///< The name of the hash, if the line gives one.
  bool escaped = false;     ///< `file` needs `unescape_file_name`.
};

// Each of these throws an ItemError.

ChecksumLine split_checksum_line(std::string_view line);
std::string unescape_file_name(std::string_view name);

/// From the tag, or else from the length of the digest.
Hash hash_of(const ChecksumLine& line);

}  // namespace gpucrypt
