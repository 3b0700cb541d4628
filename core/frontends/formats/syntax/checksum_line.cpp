#include "core/frontends/formats/syntax/checksum_line.hpp"

#include <fmt/format.h>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"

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

/// TAG  DIGEST  FILE, in columns.
bool split_columns(std::string_view line, ChecksumLine& parts) {
  const std::string_view tag = take_line(line, ' ');
  if (!tag.starts_with("SHA") || !split_untagged(trim_start(line), parts)) return false;
  parts.tag = tag;
  parts.file = trim_start(parts.file);
  if (parts.file.ends_with("...") || parts.file.ends_with("\u2026")) {
    throw ItemError(ErrorCode::bad_record,
                    "file: PowerShell has cut this name short; add | Out-String -Width 4096 to Get-FileHash");
  }
  return true;
}

constexpr std::string_view kHashOf = " hash of ";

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
  if ((split_untagged(line, parts) || split_tagged(line, parts) || split_columns(line, parts)) &&
      !parts.file.empty())
    return parts;
  throw ItemError(ErrorCode::bad_record,
                  "record: not a checksum line, which is 'DIGEST  FILE' or 'SHA256 (FILE) = DIGEST'");
}

bool is_certutil_heading(std::string_view line) {
  line = trim(line);
  return (line.starts_with("SHA") || line.starts_with("MD")) && line.ends_with(':') &&
         line.find(kHashOf) == line.find(' ') && contains(line, kHashOf);
}

bool is_checksum_remark(std::string_view line) {
  return line.starts_with('#') || line.starts_with("Algorithm  ") || line.starts_with("---------  ") ||
         line.starts_with("CertUtil: -hashfile command completed");
}

// Older versions write "hash of file NAME:", and spaces between the bytes.
ChecksumLine split_certutil_lines(std::string_view lines, Arena& arena) {
  std::string_view heading = trim(take_line(lines));
  if (!is_certutil_heading(heading))
    throw ItemError(ErrorCode::bad_record, "record: not a checksum as certutil writes it");
  std::string digest(trim(lines));
  const bool is_old = std::erase(digest, ' ') > 0;
  const std::string_view tag = heading.substr(0, heading.find(kHashOf));
  heading = heading.substr(tag.size() + kHashOf.size(), heading.size() - tag.size() - kHashOf.size() - 1);
  if (is_old && heading.starts_with("file ")) take_line(heading, ' ');
  return {heading, arena.copy(digest), tag};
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
