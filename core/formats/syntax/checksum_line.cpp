#include "core/formats/syntax/checksum_line.hpp"

#include <fmt/core.h>

#include "core/support/error.hpp"
#include "core/text/characters.hpp"

namespace gpucrypt {
namespace {

constexpr std::string_view kAdvice =
    "make the list with sha1sum, sha224sum, sha256sum, sha384sum or sha512sum";

/// DIGEST  FILE, or DIGEST *FILE. BSD's `sha256 -r` writes a single space.
bool split_untagged(std::string_view line, ChecksumLine& parts) {
  const std::size_t end = line.find_first_not_of(kHexDigits);
  if (end == 0 || end == std::string_view::npos || !is_space(line[end])) return false;
  parts.digest = line.substr(0, end);
  parts.file = line.substr(end + 1);
  if (parts.file.starts_with(' ') || parts.file.starts_with('*')) parts.file.remove_prefix(1);
  return true;
}

/// TAG (FILE) = DIGEST. OpenSSL leaves out the spaces before the parenthesis and the equals sign.
bool split_tagged(std::string_view line, ChecksumLine& parts) {
  const std::size_t open = line.find('(');
  const std::size_t close = line.rfind(')');
  if (open == 0 || close == std::string_view::npos || open > close) return false;
  const std::string_view after = trim_start(line.substr(close + 1));
  if (!after.starts_with('=')) return false;
  parts.tag = trim_end(line.substr(0, open));
  parts.file = line.substr(open + 1, close - open - 1);
  parts.digest = trim(after.substr(1));
  return true;
}

Hash tagged_hash(const ChecksumLine& line) {
  try {
    return parse_hash(line.tag);
  } catch (const JobError&) {
    throw ItemError(ErrorCode::bad_record, fmt::format("digest: not from a supported hash; {}", kAdvice));
  }
}

}  // namespace

ChecksumLine split_checksum_line(std::string_view line) {
  ChecksumLine parts{.escaped = line.starts_with('\\')};
  if (parts.escaped) line.remove_prefix(1);
  if ((split_untagged(line, parts) || split_tagged(line, parts)) && !parts.file.empty()) return parts;
  throw ItemError(ErrorCode::bad_record,
                  "record: not a checksum line, which is 'DIGEST  FILE' or 'SHA256 (FILE) = DIGEST'");
}

std::string unescape_file_name(std::string_view name) {
  std::string plain;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name[i] != '\\') {
      plain += name[i];
    } else if (++i < name.size() && contains("nr\\", name.substr(i, 1))) {
      plain += name[i] == 'n' ? '\n' : name[i] == 'r' ? '\r' : '\\';
    } else {
      throw ItemError(ErrorCode::bad_record, R"(file: an escaped name may only hold \\, \n and \r)");
    }
  }
  return plain;
}

Hash hash_of(const ChecksumLine& line) {
  const auto fits = [&](Hash hash) { return line.digest.size() == 2 * digest_size(hash); };
  if (!contains_only(line.digest, kHexDigits)) throw ItemError(ErrorCode::bad_encoding, "digest: not hex");
  if (!line.tag.empty()) {
    const Hash hash = tagged_hash(line);
    if (fits(hash)) return hash;
    throw ItemError(ErrorCode::bad_length,
                    fmt::format("digest: {} hex digits, where {} gives {}", line.digest.size(), name_of(hash),
                                2 * digest_size(hash)));
  }
  if (const auto* found = std::ranges::find_if(kHashes, fits); found != kHashes.end()) return *found;
  throw ItemError(ErrorCode::bad_length, fmt::format("digest: no supported hash gives {} hex digits; {}",
                                                     line.digest.size(), kAdvice));
}

}  // namespace gpucrypt
