// Tables: blocks and shards do not change the results, and what is written is a table with a row for each.
#include "core/frontends/formats/syntax/cells.hpp"
#include "core/plumbing/text/characters.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/echo.hpp"

namespace gpucrypt {
namespace {

void require_table(const echo::Output& output) {
  if (output.text.empty()) return;
  // The header ends with the separator and "error".
  const char separator = output.text[output.text.rfind("error\n", output.text.find("digest") + 12) - 1];
  if (!contains(",;\t|", {&separator, 1})) return;
  const std::unique_ptr<Splitter> rows = make_row_splitter({.separator = separator}, 1);
  std::vector<std::string_view> cells;
  std::size_t count = 0;
  std::size_t width = 0;
  for (std::string_view rest = output.text; const auto row = rows->next(rest, true); ++count) {
    split_cells(row->text, separator, cells);
    require(cells.size() == std::exchange(width, cells.size()) || count == 0,
            "all rows are as wide as the header");
  }
  require(count == output.records + 1, "each record has one row");
}

void check_tables(InputOptions options) {
  const echo::Output whole = echo::run(options, echo::kWhole, OutputFormat::csv);
  require_table(whole);
  require(echo::run(options, echo::kSmall, OutputFormat::csv) == whole, "the size of blocks changes nothing");
  require(echo::run(options, echo::kWhole).records == whole.records || !whole.job_error.empty(),
          "JSON has as many results");
  if (!whole.job_error.empty()) return;

  std::string joined;
  for (std::uint64_t index = 0; index < 3; ++index) {
    options.shard = Shard{index, 3};
    const echo::Output part = echo::run(options, echo::kWhole, OutputFormat::csv);
    if (!part.job_error.empty()) return;
    joined += part.text;
  }
  require(joined == whole.text, "shards add up to the whole");
}

void check_cell(std::string_view text) {
  Buffer row;
  append_cell(text, ';', row);
  std::vector<std::string_view> cells;
  Arena arena;
  require(split_cells(as_text(row.view()), ';', cells) && cells.size() == 1, "any text makes one cell");
  require(contents_of(cells[0], arena) == text, "a cell reads back");
}

}  // namespace

void fuzz(std::string_view input) {
  check_cell(input);
  const MemoryFile file(input);
  check_tables({.path = file.path()});
  check_tables({.path = file.path(),
                .format = InputFormat::csv,
                .naming = Naming({}, std::vector<std::string>{"all"}, echo::kSchema, {})});
}

}  // namespace gpucrypt
