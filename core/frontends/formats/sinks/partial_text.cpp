#include "core/frontends/formats/sinks/partial_text.hpp"

#include "core/frontends/formats/syntax/cells.hpp"
#include "core/frontends/formats/syntax/splitter.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

/// Lost data reads as NULs up to the end of a sector. A lone one elsewhere may be a cell's own. `text` starts
/// at `offset` of its file.
bool has_lost_data(std::string_view text, std::uint64_t offset, bool is_row) {
  constexpr std::uint64_t kSectorBytes = 512;
  for (std::size_t i = text.find('\0'); i != std::string_view::npos; i = text.find('\0', i + 1)) {
    if (!is_row || (offset + i + 1) % kSectorBytes == 0 || (i > 0 && text[i - 1] == '\0')) return true;
  }
  return false;
}

}  // namespace

WholeResults measure_text(const File& file, std::string_view header, std::optional<char> separator,
                          std::uint64_t most) {
  constexpr std::size_t kStep = kMebibyte / 4;
  constexpr std::string_view kLostTail("\0\0", 2);
  const std::unique_ptr<Splitter> splitter =
      separator ? make_row_splitter({.separator = *separator, .most_row_bytes = SIZE_MAX}, 1)
                : make_line_splitter({Framing::Syntax::verbatim_lines}, 1);
  std::vector<std::string_view> cells;
  const auto count_cells = [&](std::string_view row) {
    return separator && split_cells(row, *separator, cells) ? cells.size() : 0;
  };
  const std::size_t columns = count_cells(header);

  WholeResults whole{0, header.size()};
  for (SecretBytes text;;) {
    const std::size_t open = text.size();
    const std::size_t more = file.read_at(whole.end + open, extend(text, kStep));
    text.resize(open + more);
    std::string_view rest = as_text(text);
    while (whole.count < most) {
      const std::size_t before = rest.size();
      std::optional<Splitter::Piece> piece;
      try {
        piece = splitter->next(rest, false);
      } catch (const JobError&) {
        return whole;
      }
      if (!piece) break;
      if (has_lost_data(piece->text, whole.end, separator.has_value()) || count_cells(piece->text) != columns)
        return whole;
      whole = {whole.count + 1, whole.end + before - rest.size()};
    }
    if (whole.count == most || more < kStep || rest.ends_with(kLostTail)) return whole;
    text.erase(text.begin(), text.end() - rest.size());
  }
}

}  // namespace gpucrypt
