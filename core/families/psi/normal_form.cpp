#include "core/families/psi/normal_form.hpp"

#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/wiping.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt::psi {
namespace {

bool is_beyond_ascii(char c) { return static_cast<Byte>(c) >= 0x80; }

/// Files that were joined have byte-order marks at the starts of lines.
bool is_blank(ucs4_t character) { return uc_is_property_white_space(character) || character == 0xFEFF; }

/// Needs UTF-8.
std::string_view without_outer_blanks(std::string_view text) {
  const auto may_be_blank = [](char c) { return c <= ' ' || is_beyond_ascii(c); };
  ucs4_t character = 0;
  while (!text.empty() && may_be_blank(text.front())) {
    const int size = u8_mbtouc(&character, as_bytes(text).data(), text.size());
    if (!is_blank(character)) break;
    text.remove_prefix(size);
  }
  while (!text.empty() && may_be_blank(text.back())) {
    const Byte* const start = as_bytes(text).data();
    const Byte* const last = u8_prev(&character, start + text.size(), start);
    if (!is_blank(character)) break;
    text = text.substr(0, last - start);
  }
  return text;
}

/// Returns false if `text` is not all ASCII. It takes eight bytes at a time, and the last eight may overlap.
bool append_lower_case(std::string_view text, Buffer& normal) {
  constexpr std::uint64_t kEach = 0x0101010101010101;
  Byte* const lower = normal.extend(text.size()).data();
  if (text.size() < sizeof kEach) {
    std::ranges::transform(text, lower, to_lower);
    return std::ranges::none_of(text, is_beyond_ascii);
  }
  std::uint64_t all = 0;
  for (std::size_t next = 0; next < text.size(); next += sizeof kEach) {
    const std::size_t at = std::min(next, text.size() - sizeof kEach);
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + at, sizeof word);
    all |= word;
    const std::uint64_t capitals = (word + (0x80 - 'A') * kEach) & ~(word + (0x7F - 'Z') * kEach);
    word |= capitals >> 2 & 0x20 * kEach;
    std::memcpy(lower + at, &word, sizeof word);
  }
  return (all & 0x80 * kEach) == 0;
}

/// Decomposes, folds and composes, as Unicode's canonical caseless match asks.
void append_folded(std::string_view text, Buffer& normal) {
  if (text.empty()) return;
  std::size_t size = 4 * text.size();
  Byte* const room = normal.room(size);
  Byte* const folded = u8_casefold(as_bytes(text).data(), text.size(), nullptr, UNINORM_NFC, room, &size);
  if (folded == nullptr) throw std::bad_alloc();
  if (folded == room) return normal.end_at(room + size);
  normal.append(ByteView(folded, size));
  wipe_and_free(folded);
}

}  // namespace

Normalization parse_normalization(std::string_view name) {
  const auto* const found = std::ranges::find(kNormalizations, name);
  if (found == kNormalizations.end()) throw JobError("normalize: is text or none");
  return static_cast<Normalization>(found - kNormalizations.begin());
}

std::string_view normal_form(std::string_view text, Buffer& room) {
  room.clear();
  if (append_lower_case(text, room)) {
    const bool is_trim = !text.empty() && text.front() > ' ' && text.back() > ' ';
    return is_trim ? as_text(room.view()) : without_outer_blanks(as_text(room.view()));
  }
  if (!is_utf8(text)) {
    throw ItemError(ErrorCode::bad_encoding,
                    "identifier: not UTF-8; save text as UTF-8, and do not normalize other bytes");
  }

  // No character of ASCII composes with the one before it, or changes places with it. So Unicode's tables are
  // needed only from the one before the first other character, up to the last.
  text = without_outer_blanks(text);
  const std::size_t first = std::ranges::find_if(text, is_beyond_ascii) - text.begin();
  const std::size_t end = text.rend() - std::find_if(text.rbegin(), text.rend(), is_beyond_ascii);
  const std::size_t start = first < end && first > 0 ? first - 1 : 0;
  room.clear();
  append_lower_case(text.substr(0, start), room);
  append_folded(text.substr(start, end - start), room);
  append_lower_case(text.substr(end), room);
  return as_text(room.view());
}

}  // namespace gpucrypt::psi
