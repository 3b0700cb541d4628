// A record to a line.
#include <utility>

#include "core/formats/splitter.hpp"
#include "core/text/characters.hpp"

namespace gpucrypt {
namespace {

class LineSplitter final : public Splitter {
 public:
  LineSplitter(Layout layout, std::uint64_t first_line) : Splitter(first_line), layout_(layout) {}

  std::optional<Piece> next(std::string_view& rest, bool last) override {
    while (!rest.empty()) {
      const std::size_t end = rest.find(layout_.line_end, searched_);
      if (end == std::string_view::npos && !last) {
        if (abandoning_) rest.remove_prefix(rest.size());
        searched_ = rest.size();
        break;
      }
      Piece piece{rest.substr(0, end), line_++};
      rest.remove_prefix(std::min(piece.text.size() + 1, rest.size()));
      searched_ = 0;
      if (layout_.line_end == '\n' && piece.text.ends_with('\r')) piece.text.remove_suffix(1);
      if (!std::exchange(abandoning_, false) && is_record(piece.text)) return piece;
    }
    return std::nullopt;
  }

 private:
  bool is_record(std::string_view line) const {
    if (layout_.syntax == Layout::Syntax::verbatim_lines) return true;
    if (layout_.syntax == Layout::Syntax::checksums && line.starts_with('#')) return false;
    return !(layout_.line_end == '\0' ? line : trim(line)).empty();
  }

  Layout layout_;
  std::size_t searched_ = 0;  ///< So much of the open record has no line end.
};

}  // namespace

std::unique_ptr<Splitter> make_line_splitter(Layout layout, std::uint64_t first_line) {
  return std::make_unique<LineSplitter>(layout, first_line);
}

}  // namespace gpucrypt
