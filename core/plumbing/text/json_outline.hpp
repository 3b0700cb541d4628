// A program writes all its JSON alike. Once one text has been checked in full, the next needs only to be
// compared with it: the same text between its strings and whole numbers, at whatever depth.
#pragma once

#include <vector>

#include "core/plumbing/support/buffer.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {

class JsonOutline {
 public:
  /// A place in the fixed text: so far into the piece before a value, or into that after the last.
  struct Mark {
    std::size_t piece;
    std::size_t offset;
  };

  /// Needs a valid object with no backslash.
  void learn(std::string_view json);
  /// For a `position` in the text last learnt that is within none of its values.
  Mark mark(std::size_t position) const;

  /// Shows `take(index, value, is_string)` each value until that returns false. A string comes without its
  /// quotes, and unchecked. True if `json` has this outline, and all were taken.
  template <class Take>
  bool match(std::string_view json, Take take) const {
    std::size_t index = 0;
    for (const Step& step : steps_) {
      if (!json.starts_with(step.before)) return false;
      json.remove_prefix(step.before.size());
      const std::string_view value = step.is_string ? json.substr(0, json.find('"')) : leading_number(json);
      if (value.size() == json.size() || (value.empty() && !step.is_string)) return false;
      if (!take(index++, value, step.is_string)) return false;
      json.remove_prefix(value.size());
    }
    return !after_.empty() && json == after_;
  }

  /// Empty unless `text` starts with a whole number as JSON writes it.
  static std::string_view leading_number(std::string_view text) {
    const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
    return digits.size() > 1 && digits.front() == '0' ? std::string_view() : digits;
  }

 private:
  struct Step {
    std::string_view before;  ///< From the end of the last value up to this one, with any quotes of either.
    bool is_string;
    std::size_t end;  ///< Of the value, in the text that was learnt.
  };

  std::vector<Step> steps_;
  std::string_view after_;
  Arena text_;
};

}  // namespace gpucrypt
