#include "core/frontends/formats/sources/job_scanner.hpp"

#include <fmt/format.h>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/json_text.hpp"
#include "core/plumbing/text/value_scanner.hpp"

namespace gpucrypt {

void JobScanner::refuse(std::string_view fault) const {
  const std::string_view remark = explain_remark(rest_);
  throw JobError(fmt::format("line {}: {}", line_, remark.empty() ? fault : remark));
}

bool JobScanner::refill() {
  text_.clear();
  source_.read(text_, kMebibyte / 16);
  rest_ = as_text(text_);
  bytes_read_ += rest_.size();
  return !rest_.empty();
}

std::optional<char> JobScanner::peek() {
  for (; !rest_.empty() || refill(); rest_.remove_prefix(1)) {
    if (!is_space(rest_.front())) return rest_.front();
    if (rest_.front() == '\n') ++line_;
  }
  return std::nullopt;
}

bool JobScanner::take(char punctuation) {
  if (peek() != punctuation) return false;
  rest_.remove_prefix(1);
  return true;
}

void JobScanner::scan_value(SecretBytes* kept) {
  ValueScanner scanner;
  peek();
  while (scanner.state() == ValueScanner::State::open) {
    if (rest_.empty() && !refill())
      refuse("the JSON that starts here is not closed; it may have been cut short");
    const std::string_view part = rest_.substr(0, scanner.scan(rest_));
    rest_.remove_prefix(part.size());
    if (kept == nullptr) continue;
    append(*kept, as_bytes(part));
    if (kept->size() > kMebibyte) refuse("a value other than \"items\" is longer than the limit of 1 MiB");
  }
  line_ += scanner.lines();
  if (scanner.state() == ValueScanner::State::broken) {
    refuse("a JSON string is not closed on its line; a quote may be missing");
  }
}

std::optional<std::string> JobScanner::next_name() {
  const bool first = !std::exchange(opened_, true);
  if (first && !peek()) refuse("the file is empty");
  if (first && !take('{')) refuse(R"(a job file is one JSON object, with "version", "command" and "items")");
  if (take('}')) {
    if (peek()) refuse("more text follows the job; records are given to their command, not to 'run'");
    return std::nullopt;
  }
  if (!peek()) refuse("the job has no closing '}'; it may have been cut short");
  if (!first && !take(',')) refuse("a comma is missing");
  if (peek() == '}') refuse("a trailing comma before '}', which JSON does not allow; remove it");
  if (peek() != '"') refuse("a name in straight double quotes must come here");

  const SecretBytes quoted = take_value();
  if (!take(':')) refuse("a colon is missing");
  peek();
  return lower_case(as_text(quoted).substr(1, quoted.size() - 2));
}

SecretBytes JobScanner::take_value() {
  SecretBytes value;
  scan_value(&value);
  return value;
}

void JobScanner::skip_array() {
  if (peek() != '[') refuse("\"items\" must be an array");
  scan_value(nullptr);
}

std::uint64_t JobScanner::stop() {
  source_.unread(as_bytes(rest_));
  return bytes_read_ - std::exchange(rest_, {}).size();
}

}  // namespace gpucrypt
