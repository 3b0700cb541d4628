// A record to a line, or to so many bytes.
#include <fmt/format.h>

#include <utility>

#include "core/frontends/formats/syntax/checksum_line.hpp"
#include "core/frontends/formats/syntax/splitter.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

class LineSplitter final : public Splitter {
 public:
  LineSplitter(Framing framing, std::uint64_t first_line) : Splitter(first_line), framing_(framing) {}

  std::optional<Piece> next(std::string_view& rest, bool last) override {
    while (!rest.empty()) {
      std::size_t end = rest.find(framing_.line_end, searched_);
      const bool paired =
          framing_.syntax == Framing::Syntax::certutil && is_certutil_heading(rest.substr(0, end));
      if (paired && end != std::string_view::npos) end = rest.find(framing_.line_end, end + 1);
      if (end == std::string_view::npos && !last) {
        if (abandoning_) rest.remove_prefix(rest.size());
        searched_ = paired ? 0 : rest.size();
        break;
      }
      Piece piece{rest.substr(0, end), line_++};
      if (paired) ++line_;
      rest.remove_prefix(std::min(piece.text.size() + 1, rest.size()));
      searched_ = 0;
      if (framing_.line_end == '\n' && piece.text.ends_with('\r')) piece.text.remove_suffix(1);
      if (!std::exchange(abandoning_, false) && is_record(piece.text)) return piece;
    }
    return std::nullopt;
  }

 private:
  bool is_record(std::string_view line) const {
    if (framing_.syntax == Framing::Syntax::verbatim_lines) return true;
    if (framing_.is_list() && framing_.syntax != Framing::Syntax::files && is_checksum_remark(line))
      return false;
    return framing_.keeps_blank_lines || !(framing_.line_end == '\0' ? line : trim(line)).empty();
  }

  Framing framing_;
  std::size_t searched_ = 0;  ///< So much of the open record has no line end.
};

class WidthSplitter final : public Splitter {
 public:
  WidthSplitter(std::size_t width, std::uint64_t first_record) : Splitter(first_record), width_(width) {}

  std::optional<Piece> next(std::string_view& rest, bool last) override {
    if (rest.size() >= width_)
      return Piece{std::exchange(rest, rest.substr(width_)).substr(0, width_), line_++};
    if (last && !rest.empty()) refuse_short_record(rest.size(), width_);
    return std::nullopt;
  }

 private:
  std::size_t width_;
};

}  // namespace

std::unique_ptr<Splitter> make_line_splitter(Framing framing, std::uint64_t first_line) {
  if (framing.syntax == Framing::Syntax::binary)
    return std::make_unique<WidthSplitter>(framing.width, first_line);
  return std::make_unique<LineSplitter>(framing, first_line);
}

void refuse_short_record(std::size_t bytes, std::size_t width) {
  throw JobError(
      fmt::format("the last record has only {} of its {} bytes; check that the input is whole, and --width",
                  bytes, width));
}

}  // namespace gpucrypt
