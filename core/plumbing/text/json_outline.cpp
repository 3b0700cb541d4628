#include "core/plumbing/text/json_outline.hpp"

namespace gpucrypt {

void JsonOutline::learn(std::string_view json) {
  steps_.clear();
  text_.clear();
  std::size_t done = 0;
  const auto add_value = [&](std::size_t start, std::size_t end, bool is_string) {
    steps_.push_back({text_.copy(json.substr(done, start - done)), is_string, end});
    done = end;
  };
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json[at] == '"') {
      const std::size_t start = at + 1;
      at = json.find('"', start);
      const bool is_name = trim_start(json.substr(at + 1)).starts_with(':');
      if (!is_name) add_value(start, at, true);
    } else if (is_digit(json[at]) || json[at] == '-') {
      const std::size_t start = std::exchange(at, json.find_first_not_of("0123456789+-.eE", at) - 1);
      if (start + leading_number(json.substr(start)).size() == at + 1) add_value(start, at + 1, false);
    }
  }
  after_ = text_.copy(json.substr(done));
}

JsonOutline::Mark JsonOutline::mark(std::size_t position) const {
  const std::size_t piece = std::ranges::upper_bound(steps_, position, {}, &Step::end) - steps_.begin();
  return {piece, position - (piece == 0 ? 0 : steps_[piece - 1].end)};
}

}  // namespace gpucrypt
