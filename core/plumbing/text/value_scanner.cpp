#include "core/plumbing/text/value_scanner.hpp"

#include <utility>

#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/digit_vectors.hpp"

namespace gpucrypt {
namespace {

/// The place of the first quote, backslash or line end, unless it is among the last few characters.
std::size_t skip_plain(std::string_view text, std::size_t position) {
  using namespace digits;
  for (; position + kCount <= text.size(); position += kCount) {
    const Chars chars = load<Chars>(&text[position]);
    const Octs found = Octs(equal(chars, '"') | equal(chars, '\\') | equal(chars, '\n'));
    if (found[0] != 0) return position + std::countr_zero(found[0]) / 8;
    if (found[1] != 0) return position + 8 + std::countr_zero(found[1]) / 8;
  }
  return position;
}

bool ends_word(char c) { return is_space(c) || contains(",:[]{}\"", {&c, 1}); }

}  // namespace

std::size_t ValueScanner::scan_string(std::string_view text, std::size_t position) {
  while (in_string_) {
    if (!escaped_) position = skip_plain(text, position);
    if (position == text.size()) break;
    const char c = text[position++];
    if (c == '\n') {
      state_ = State::broken;
      break;
    }
    if (std::exchange(escaped_, false)) continue;
    escaped_ = c == '\\';
    in_string_ = c != '"';
  }
  if (!in_string_ && depth_ == 0) state_ = State::closed;
  return position;
}

std::size_t ValueScanner::scan(std::string_view text) {
  std::size_t position = 0;
  while (state_ == State::open && position < text.size()) {
    if (in_string_) {
      position = scan_string(text, position);
      continue;
    }
    const char c = text[position];
    if (in_word_ && ends_word(c)) {
      state_ = State::closed;
      break;
    }
    ++position;
    if (c == '"') {
      in_string_ = true;
    } else if (c == '{' || c == '[') {
      ++depth_;
    } else if (depth_ == 0) {
      in_word_ = true;
    } else if (c == '}' || c == ']') {
      if (--depth_ == 0) state_ = State::closed;
    } else if (c == '\n') {
      ++lines_;
    }
  }
  return position;
}

}  // namespace gpucrypt
