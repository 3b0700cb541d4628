// Walks the members of a job file without holding its items, which may be any size.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/plumbing/files/text_source.hpp"

namespace gpucrypt {

/// Every call throws a JobError that starts with the line.
class JobScanner {
 public:
  explicit JobScanner(TextSource& source) : source_(source) {}

  /// The next member's name in lower case, or nothing at the end of the job. Take or skip its value next.
  std::optional<std::string> next_name();

  /// The value as it was written.
  SecretBytes take_value();

  void skip_array();

  /// Leaves the source at the start of the value, and returns the bytes before it.
  std::uint64_t stop();

  std::uint64_t line() const { return line_; }

 private:
  bool refill();

  /// The next character that is not a space, or nothing at the end of the file.
  std::optional<char> peek();
  bool take(char punctuation);
  void scan_value(SecretBytes* kept);
  [[noreturn]] void refuse(std::string_view fault) const;

  TextSource& source_;
  SecretBytes text_;
  std::string_view rest_;
  std::uint64_t bytes_read_ = 0;
  std::uint64_t line_ = 1;
  bool opened_ = false;
};

}  // namespace gpucrypt
