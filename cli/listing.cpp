#include "cli/listing.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/plumbing/files/whole_file.hpp"

namespace gpucrypt::cli {
namespace {

struct AsText {
  std::string operator()(std::monostate /*nothing*/) const { return "-"; }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(std::int64_t count) const { return std::to_string(count); }
  std::string operator()(bool yes) const { return yes ? "yes" : "no"; }
};

std::string head_of(std::string column) {
  for (char& c : column) c = c == '_' ? ' ' : static_cast<char>(std::toupper(c));
  return column;
}

}  // namespace

Option json_option() { return {.name = "json", .kind = Kind::flag, .help = "Write JSON instead of a table"}; }

void Listing::print(const Arguments& arguments) const {
  print_text(arguments.has("json") ? as_json() : as_table());
}

std::string Listing::as_json() const {
  auto all = nlohmann::ordered_json::array();
  for (const std::vector<Cell>& row : rows_) {
    nlohmann::ordered_json& object = all.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::visit(
          [&]<class T>(const T& value) {
            if constexpr (!std::is_same_v<T, std::monostate>) object[columns_[i]] = value;
          },
          row[i]);
    }
  }
  return all.dump(2) + "\n";
}

std::string Listing::as_table() const {
  std::vector<std::string> lines(rows_.size() + 1);
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const std::size_t start = column == 0 ? 0 : std::ranges::max(lines, {}, &std::string::size).size() + 2;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines[i].resize(start, ' ');
      lines[i] += i == 0 ? head_of(columns_[column]) : std::visit(AsText{}, rows_[i - 1][column]);
    }
  }
  std::string table;
  for (const std::string& line : lines) table += line + "\n";
  return table;
}

}  // namespace gpucrypt::cli
