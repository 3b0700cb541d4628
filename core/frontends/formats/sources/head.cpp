#include "core/frontends/formats/sources/head.hpp"

#include <unistd.h>

#include "core/frontends/formats/sources/detection.hpp"
#include "core/frontends/formats/sources/text_block.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {

std::size_t read_head(TextSource& source, Reading& reading) {
  using Result = TextSource::Result;
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kWaitingForAnswer{500};
  constexpr std::size_t kHeadBytes = kMebibyte / 16;

  const bool is_piped = ::isatty(source.file().descriptor()) == 0;
  const auto may_open_table = [&](std::string_view text) {
    text = trim(text);
    return reading.options.format == InputFormat::automatic && !contains_any(text.substr(0, 1), "{[\"") &&
           contains_any(text, ",;\t| ") && !contains_any(text, "\r\n");
  };
  SecretBytes head;
  // A header may be as long as any row.
  const auto most = [&] {
    const std::string_view text = trim_start(as_text(head));
    return contains_any(text.substr(0, 1), "{[") || contains(text, "\n") || contains(text, "\r")
               ? kMebibyte
               : kMaxRecordBytes + 1;
  };
  for (std::size_t wanted = kHeadBytes;; wanted = head.size() + std::max(kHeadBytes, head.size() / 2)) {
    // A first line that has left an object open is broken, if its writer then waits for the answer.
    const bool may_wait = as_text(head).ends_with('\n') && trim(as_text(head)).starts_with("{\"") && is_piped;
    Result result =
        source.read(head, wanted - head.size(), may_wait ? kWaitingForAnswer : TextSource::kForever);
    const bool waits = result == Result::silence;
    if (result == Result::text && head.size() < wanted && is_piped && may_open_table(as_text(head)))
      result = source.read(head, wanted - head.size(), kWaitingForAnswer);
    const auto deadline = Clock::now() + kLongestHold;
    while (result == Result::text && head.size() < wanted && Clock::now() < deadline) {
      result = source.read(head, wanted - head.size(), kSilence);
    }
    if (frame_by_head(reading, as_text(head), waits || result == Result::end || head.size() >= most())) break;
  }
  const std::size_t used = reading.header ? reading.header->end : 0;
  source.unread(ByteView(head).subspan(used));
  return used;
}

}  // namespace gpucrypt
