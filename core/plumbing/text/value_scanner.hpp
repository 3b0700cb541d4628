// Finds the end of one JSON value by its quotes and brackets alone. Checking its grammar is the parser's job.
#pragma once

#include <cstdint>
#include <string_view>

namespace gpucrypt {

class ValueScanner {
 public:
  enum class State {
    open,
    closed,
    broken,  ///< A line ended inside a string.
  };

  /// Scans the next part of the value, and returns how much of `text` belongs to it.
  std::size_t scan(std::string_view text);

  State state() const { return state_; }

  /// The line ends inside the value so far.
  std::uint64_t lines() const { return lines_; }

  /// True if the value so far is a number or a word, which the end of the input closes.
  bool in_word() const { return in_word_; }

 private:
  std::size_t scan_string(std::string_view text, std::size_t position);

  State state_ = State::open;
  std::uint64_t depth_ = 0;
  std::uint64_t lines_ = 0;
  bool in_word_ = false;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace gpucrypt
