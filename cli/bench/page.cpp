#include "cli/bench/page.hpp"

#include <fmt/format.h>

namespace gpucrypt::cli {
namespace {

constexpr std::string_view kStyle = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2937; max-width: 1200px; margin: 2em auto; padding: 0 1em }
svg { display: block; max-width: 100%; height: auto; margin: 1.5em 0 }
p { max-width: 60em }
.table { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .3em .6em; text-align: left; border-bottom: 1px solid #e5e7eb }
th { border-bottom: 2px solid #9ca3af }
.figure { text-align: right }
.bad { background: #fee2e2 }
)";

constexpr std::string_view kMethod =
    "Rates are medians, in operations a second, on fresh random inputs whose results are checked. "
    "The spread is the fastest run less the slowest. <b>Kernel</b> counts only the time that kernels ran, "
    "<b>sustained</b> is the same over two seconds without a pause, "
    "<b>with copies</b> adds any transfers to and from the device, and <b>end to end</b> is JSON records "
    "through the whole command, less its start-up. <b>Latency</b> is the time for one batch. "
    "The <b>library</b> is the best on the CPU, on all threads, and the <b>ratio</b> is the kernel's rate "
    "over "
    "the library's or the published one.";

std::string cell(std::string_view tag, const Table::Heading& column, std::string_view text) {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, column.is_figure ? R"( class="figure")" : "", as_markup(text));
}

std::string html_table(const Results& results) {
  const Table table = results.table();
  std::string html = "<div class=\"table\"><table>\n<tr>";
  for (const Table::Heading& column : table.columns) html += cell("th", column, column.head);
  html += "</tr>\n";
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const Result& result = results.rows[i];
    html +=
        result.wrong() != 0 || result.regressed() || !result.error.empty() ? R"(<tr class="bad">)" : "<tr>";
    for (std::size_t j = 0; j < table.columns.size(); ++j)
      html += cell("td", table.columns[j], table.rows[i][j]);
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string remarks(const Results& results) {
  std::string html;
  if (!results.experiment->note.empty())
    html += fmt::format("<p>{}</p>\n", as_markup(results.experiment->note));
  for (const Result& result : results.rows) {
    if (result.error.empty()) continue;
    html += fmt::format("<p class=\"bad\">{}: {}</p>\n", as_markup(result.measured->label()),
                        as_markup(result.error));
  }
  return html;
}

}  // namespace

std::string as_markup(std::string_view text) {
  std::string markup;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"").find(c) != std::string_view::npos;
    markup += special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return markup;
}

std::string html_page(const Results& results) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>gpucrypt bench: {}</title>
<style>{}</style>
</head>
<body>
<h1>gpucrypt bench</h1>
{}{}{}{}<p>{}</p>
</body>
</html>
)",
                     as_markup(results.device), kStyle, remarks(results), main_plot(results),
                     ceiling_plot(results), html_table(results), kMethod);
}

}  // namespace gpucrypt::cli
