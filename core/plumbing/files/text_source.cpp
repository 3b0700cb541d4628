#include "core/plumbing/files/text_source.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

void append_utf8(char32_t code, SecretBytes& text) {
  if (code < 0x80) return text.push_back(code);
  const int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(0xFF80 >> more | code >> 6 * more);
  for (int i = more - 1; i >= 0; --i) text.push_back(0x80 | (code >> 6 * i & 0x3F));
}

/// Converts whole characters and returns the bytes left over. Half of a surrogate pair becomes malformed
/// UTF-8, which fails the one record that holds it.
ByteView convert_utf16(ByteView raw, bool big_endian, SecretBytes& text) {
  const auto unit = [&](std::size_t i) -> char32_t {
    return big_endian ? raw[i] << 8 | raw[i + 1] : raw[i + 1] << 8 | raw[i];
  };
  while (raw.size() >= 2) {
    const bool opens_pair = (unit(0) & 0xFC00) == 0xD800;
    if (opens_pair && raw.size() < 4) break;
    const bool pair = opens_pair && (unit(2) & 0xFC00) == 0xDC00;
    append_utf8(pair ? 0x10000 + ((unit(0) & 0x3FF) << 10 | (unit(2) & 0x3FF)) : unit(0), text);
    raw = raw.subspan(pair ? 4 : 2);
  }
  return raw;
}

}  // namespace

TextSource::TextSource(const std::string& path, Content content) : file_(File::for_reading(path)) {
  if (content == Content::binary) form_ = Form::utf8;
  const struct stat status = file_.status();
  if (S_ISDIR(status.st_mode)) throw JobError(fmt::format("{} is a folder; name a file", name()));
  if (!S_ISREG(status.st_mode)) {
    wake_up_ = File::adopt(::eventfd(0, EFD_CLOEXEC), "an event descriptor");
    file_.enlarge_pipe();
    return;
  }
  const off_t position = std::clamp<off_t>(::lseek(file_.descriptor(), 0, SEEK_CUR), 0, status.st_size);
  std::array<Byte, kByteOrderMark.size()> first{};
  const std::size_t count = file_.read_at(position, first);
  ByteView unmarked(first.data(), count);
  const Form form = content == Content::binary ? form_ : take_mark(unmarked);
  const std::uint64_t bytes = status.st_size - position;
  const std::uint64_t mark = std::min<std::uint64_t>(count - unmarked.size(), bytes);
  size_ = (bytes - mark) / (form == Form::utf16_little || form == Form::utf16_big ? 2 : 1);
  if (form == Form::utf8 && bytes > 0) text_start_ = position + mark;
}

TextSource::Form TextSource::take_mark(ByteView& start) {
  constexpr std::pair<std::string_view, Form> kMarks[] = {
      {kByteOrderMark, Form::utf8}, {"\xFF\xFE", Form::utf16_little}, {"\xFE\xFF", Form::utf16_big}};
  for (const auto& [mark, form] : kMarks) {
    if (as_text(start).starts_with(mark)) {
      start = start.subspan(mark.size());
      return form;
    }
    if (mark.starts_with(as_text(start))) return Form::unknown;
  }
  return Form::utf8;
}

TextSource::Result TextSource::read(SecretBytes& text, std::size_t count, Patience patience) {
  while (ready_start_ == ready_.size()) {
    if (form_ == Form::utf8) return read_file(text, count, patience);
    const Result result = read_file(raw_, count, patience);
    if (result == Result::silence || (result == Result::end && raw_.empty())) return result;
    convert_raw();
  }
  count = std::min(count, ready_.size() - ready_start_);
  append(text, ByteView(ready_).subspan(ready_start_, count));
  ready_start_ += count;
  return Result::text;
}

void TextSource::unread(ByteView bytes) {
  // Until `ready_` is used up, it still holds what was last read from it.
  if (ready_start_ < ready_.size() && bytes.size() <= ready_start_) {
    ready_start_ -= bytes.size();
    return;
  }
  SecretBytes rest;
  append(rest, ByteView(ready_).subspan(ready_start_));
  ready_.clear();
  ready_start_ = 0;
  append(ready_, bytes);
  append(ready_, rest);
}

std::size_t TextSource::read_at(std::uint64_t offset, ByteSpan text) const {
  return file_.read_at(text_start_.value_or(0) + offset, text);
}

void TextSource::seek(std::uint64_t offset) {
  file_.seek(text_start_.value_or(0) + offset);
  ready_start_ = ready_.size();
  ended_ = false;
}

TextSource::Result TextSource::read_file(SecretBytes& bytes, std::size_t count, Patience patience) {
  if (!size_ && !ended_) {
    pollfd watched[] = {{.fd = file_.descriptor(), .events = POLLIN},
                        {.fd = wake_up_.descriptor(), .events = POLLIN}};
    if (TEMP_FAILURE_RETRY(::poll(watched, 2, static_cast<int>(patience.count()))) == 0)
      return Result::silence;
  }
  if (ended_ || cancelled_) return Result::end;
  // A small file gets a small buffer. It may still grow, and those in /proc claim to be empty.
  if (size_) count = std::min(count, *size_ + 256);
  const std::size_t start = bytes.size();
  bytes.resize(start + file_.read(extend(bytes, count)));
  ended_ = bytes.size() == start;
  return ended_ ? Result::end : Result::text;
}

void TextSource::convert_raw() {
  ready_.clear();
  ready_start_ = 0;
  ByteView rest = raw_;
  if (form_ == Form::unknown) form_ = take_mark(rest);
  if (form_ == Form::utf8) {
    append(ready_, std::exchange(rest, {}));
  } else if (form_ != Form::unknown) {
    rest = convert_utf16(rest, form_ == Form::utf16_big, ready_);
  }
  // Part of a character at the very end must spoil its record, and 0xFF is never UTF-8.
  if (ended_ || cancelled_) ready_.resize(ready_.size() + std::exchange(rest, {}).size(), 0xFF);
  raw_.erase(raw_.begin(), raw_.end() - rest.size());
}

void TextSource::cancel() {
  cancelled_ = true;
  if (!size_) ::eventfd_write(wake_up_.descriptor(), 1);
}

std::string TextSource::name() const { return printable(file_.name()); }

SecretBytes read_small_file(const std::string& path, std::size_t max_bytes, std::string_view kind) {
  constexpr std::size_t kPieceBytes = 8192;
  TextSource source(path);
  SecretBytes text;
  while (source.read(text, kPieceBytes) != TextSource::Result::end) {
    if (text.size() <= max_bytes) continue;
    const std::string limit = max_bytes % kMebibyte == 0 ? fmt::format("{} MiB", max_bytes / kMebibyte)
                                                         : fmt::format("{} KiB", max_bytes >> 10);
    throw JobError(fmt::format("{}: the limit for {} is {}", source.name(), kind, limit));
  }
  return text;
}

SecretBytes to_unmarked_utf8(ByteView contents) {
  SecretBytes text;
  const std::string_view start = as_text(contents);
  if (const bool big_endian = start.starts_with("\xFE\xFF"); big_endian || start.starts_with("\xFF\xFE")) {
    const ByteView rest = convert_utf16(contents.subspan(2), big_endian, text);
    text.resize(text.size() + rest.size(), 0xFF);
  } else {
    append(text, contents.subspan(start.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  }
  return text;
}

}  // namespace gpucrypt
