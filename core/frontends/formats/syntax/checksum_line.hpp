// One line from sha256sum and its kin, with or without --tag, from `openssl dgst`, or from PowerShell's
// Get-FileHash; or two from certutil.
#pragma once

#include <string>
#include <string_view>

#include "core/plumbing/support/buffer.hpp"
#include "core/plumbing/support/hash.hpp"

namespace gpucrypt {

struct ChecksumLine {
  std::string_view file;
  std::string_view digest;  ///< Hex, if the line is sound.
  std::string_view tag;     ///< The name of the hash, if the line gives one.
  bool escaped = false;     ///< `file` needs `unescape_file_name`.
};

/// "SHA256 hash of FILE:", which the digest follows on a line of its own.
bool is_certutil_heading(std::string_view line);
/// A comment, the heading of Get-FileHash, or certutil's word that all went well.
bool is_checksum_remark(std::string_view line);

// Each of these throws an ItemError.

ChecksumLine split_checksum_line(std::string_view line);
/// Takes the heading and the line after it.
ChecksumLine split_certutil_lines(std::string_view lines, Arena& arena);
std::string unescape_file_name(std::string_view name);

/// From the tag, or else from the length of the digest.
Hash hash_of(const ChecksumLine& line);

}  // namespace gpucrypt
