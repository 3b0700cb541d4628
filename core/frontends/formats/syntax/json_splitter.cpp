// JSON values one after another, where an array stands for its elements.
#include <fmt/format.h>

#include <utility>

#include "core/frontends/formats/syntax/splitter.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/value_scanner.hpp"

namespace gpucrypt {
namespace {

class JsonSplitter final : public Splitter {
 public:
  JsonSplitter(std::uint64_t first_line, bool one_array) : Splitter(first_line), one_array_(one_array) {}

  std::optional<Piece> next(std::string_view& rest, bool last) override {
    while (in_value_ || find_value(rest, last)) {
      if (!scan_value(rest, last)) return std::nullopt;
      const Piece piece{rest.substr(0, scanned_), line_};
      rest.remove_prefix(std::exchange(scanned_, 0));
      line_ += scanner_.lines();
      in_value_ = false;
      if (place_ != Place::outside) place_ = Place::after_element;
      if (!std::exchange(abandoning_, false)) return piece;
    }
    return std::nullopt;
  }

 private:
  enum class Place { outside, array_start, after_element, after_comma, done };

  [[noreturn]] static void refuse(std::uint64_t line, std::string_view fault) {
    throw JobError(fmt::format("line {}: {}", line, fault));
  }

  /// Moves to the start of the next record, if `rest` has one.
  bool find_value(std::string_view& rest, bool last) {
    if (place_ == Place::done) rest.remove_prefix(rest.size());
    for (; !rest.empty(); rest.remove_prefix(1)) {
      const char c = rest.front();
      if (c == '\n') ++line_;
      if (is_space(c) || take_punctuation(c)) continue;
      scanner_ = {};
      return in_value_ = true;
    }
    if (last && place_ != Place::outside && place_ != Place::done) {
      refuse(line_, "the JSON array has no closing ']'; the input may have been cut short");
    }
    return false;
  }

  /// Returns false if `c` starts a record.
  bool take_punctuation(char c) {
    switch (place_) {
      case Place::outside:
        if (c == ',') refuse(line_, "a comma outside a JSON array; remove it, or put [ ] around the records");
        if (c == ']' || c == '}') refuse(line_, fmt::format("a '{}' that closes nothing", c));
        if (c == '[') place_ = Place::array_start;
        return c == '[' || contains(kByteOrderMark, {&c, 1});
      case Place::after_element:
        if (c != ',' && c != ']') refuse(line_, "a comma is missing between elements of the JSON array");
        break;
      case Place::after_comma:
        if (c == ']') refuse(line_, "a trailing comma before ']', which JSON does not allow; remove it");
        [[fallthrough]];
      case Place::array_start:
        if (c == ',') refuse(line_, "a comma with no array element before it; remove it");
        if (c != ']') return false;
        break;
      case Place::done: return true;
    }
    place_ = c == ',' ? Place::after_comma : one_array_ ? Place::done : Place::outside;
    return true;
  }

  /// Returns true once the record is the first `scanned_` bytes of `rest`.
  bool scan_value(std::string_view& rest, bool last) {
    if (scanned_ < rest.size()) scanned_ += scanner_.scan(rest.substr(scanned_));
    if (scanner_.state() == ValueScanner::State::closed) return true;
    if (scanner_.state() == ValueScanner::State::broken) {
      refuse(line_ + scanner_.lines(), "a JSON string is not closed on its line; a quote may be missing");
    }
    if (last && scanner_.in_word() && place_ == Place::outside) return true;
    if (last) refuse(line_, "the JSON that starts here is not closed; the input may have been cut short");
    if (abandoning_) {
      scanned_ -= rest.size();
      rest.remove_prefix(rest.size());
    }
    return false;
  }

  bool one_array_;
  Place place_ = Place::outside;
  bool in_value_ = false;
  ValueScanner scanner_;
  std::size_t scanned_ = 0;
};

}  // namespace

std::unique_ptr<Splitter> make_json_splitter(std::uint64_t first_line, bool one_array) {
  return std::make_unique<JsonSplitter>(first_line, one_array);
}

}  // namespace gpucrypt
