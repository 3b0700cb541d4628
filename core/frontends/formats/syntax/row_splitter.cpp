// The rows of a table, whose cells may hold line ends between quotes.
#include <fmt/format.h>

#include <utility>

#include "core/frontends/formats/syntax/splitter.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

class RowSplitter final : public Splitter {
 public:
  RowSplitter(Framing framing, std::uint64_t first_line) : Splitter(first_line), framing_(framing) {}

  std::optional<Piece> next(std::string_view& rest, bool last) override {
    while (!rest.empty()) {
      if (scanned_ > rest.size() || !scan(rest, last)) {
        const std::size_t passed = abandoning_ ? std::min(scanned_, rest.size()) : 0;
        rest.remove_prefix(passed);
        scanned_ -= passed;
        break;
      }
      Piece piece{rest.substr(0, scanned_), line_};
      rest.remove_prefix(std::min(std::exchange(scanned_, 0) + 1, rest.size()));
      line_ += 1 + std::exchange(inner_lines_, 0);
      while (piece.text.ends_with('\r')) piece.text.remove_suffix(1);
      const auto is_filler = [this](char c) { return c == framing_.separator || is_space(c); };
      if (!std::exchange(abandoning_, false) && !std::ranges::all_of(piece.text, is_filler)) return piece;
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kNowhere = std::string_view::npos;

  /// Returns true once the row is the first `scanned_` bytes of `text`.
  bool scan(std::string_view text, bool last) {
    std::size_t line_end = 0;
    while (true) {
      if (in_quotes_ && !leave_quotes(text, last)) return false;
      if (line_end <= scanned_) line_end = std::min(text.find(framing_.line_end, scanned_), text.size());
      const std::size_t quote = text.substr(0, line_end).find('"', scanned_);
      if (quote == kNowhere) {
        scanned_ = line_end;
        return line_end < text.size() || last;
      }
      // A quote in the middle of a cell is an ordinary character, as in 5" disk.
      const std::size_t before = text.substr(0, quote).find_last_not_of(' ');
      in_quotes_ = before == kNowhere || text[before] == framing_.separator;
      lines_before_quote_ = inner_lines_;
      scanned_ = quote + 1;
    }
  }

  /// Moves past the closing quote, if `text` has it. A cell that spans lines and then ends badly, or not at
  /// all, has swallowed other rows, and nothing says where those began.
  bool leave_quotes(std::string_view text, bool last) {
    while (true) {
      const std::size_t quote = std::min(text.find('"', scanned_), text.size());
      inner_lines_ += count_of(text.substr(scanned_, quote - scanned_), framing_.line_end);
      const bool spans_lines = inner_lines_ > lines_before_quote_;
      scanned_ = quote;
      if (spans_lines && (abandoning_ || scanned_ > framing_.most_row_bytes))
        refuse(" within the limit of 16 MiB for a row");
      if (quote == text.size() && last) refuse("");
      if (quote + 1 >= text.size() && !last) return false;

      const char after = quote + 1 < text.size() ? text[quote + 1] : ' ';
      scanned_ += after == '"' ? 2 : 1;
      if (after == '"') continue;
      if (spans_lines && after != framing_.separator && !is_space(after)) refuse("");
      in_quotes_ = false;
      return true;
    }
  }

  [[noreturn]] void refuse(std::string_view where) const {
    throw JobError(
        fmt::format("line {}: a quote that opens here is not closed{}; add the closing quote, and double any "
                    "quote inside the cell, in place of any backslash before it",
                    line_ + lines_before_quote_, where));
  }

  Framing framing_;
  std::size_t scanned_ = 0;
  std::uint64_t inner_lines_ = 0;  ///< The line ends inside the open row.
  std::uint64_t lines_before_quote_ = 0;
  bool in_quotes_ = false;
};

}  // namespace

std::unique_ptr<Splitter> make_row_splitter(Framing framing, std::uint64_t first_line) {
  return std::make_unique<RowSplitter>(framing, first_line);
}

}  // namespace gpucrypt
