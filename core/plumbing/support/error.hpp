// The two ways to fail. No message may quote a key, a scalar or a plaintext.
//
// A message is its cause and then, after a semicolon, any hint. It names an option by its flag, which the
// library respells for its own callers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gpucrypt {

/// A message may quote names from the input, of any number and length. This drops the middle of a long one.
inline std::string shortened(const std::string& message) {
  constexpr std::size_t kEnd = 1500;
  if (message.size() <= 2 * kEnd) return message;
  const auto at_character = [&](std::size_t place) {
    while (place > 0 && (message[place] & 0xC0) == 0x80) --place;
    return place;
  };
  return message.substr(0, at_character(kEnd)) + " ... " +
         message.substr(std::max(at_character(message.size() - kEnd), message.size() - kEnd - 3));
}

/// The job cannot run or finish: exit status 2. The message says what to do.
class JobError : public std::runtime_error {
 public:
  explicit JobError(const std::string& message) : std::runtime_error(shortened(message)) {}
};

/// The status of an item. Programs depend on the names and on the numbers; docs/records.md explains them.
enum class ErrorCode : std::uint8_t {
  none,
  bad_json,
  bad_record,
  missing_field,
  bad_encoding,
  bad_integer,
  bad_length,
  out_of_range,
  limit_exceeded,
  unknown_key,
  decryption_failed,
  bad_point,
  not_invertible,
  file_error,
  not_text,
  bad_signature,
  // Why a token is refused, beside `unknown_key`. Only in the library are these errors.
  malformed,
  algorithm,
  signature,
  expired,
  not_yet_valid,
  issuer,
  audience,
};

// clang-format off
inline constexpr auto kErrorCodeNames = std::to_array<std::string_view>({
    "ok", "bad_json", "bad_record", "missing_field", "bad_encoding", "bad_integer", "bad_length", "out_of_range",
    "limit_exceeded", "unknown_key", "decryption_failed", "bad_point", "not_invertible", "file_error", "not_text",
    "bad_signature", "malformed", "algorithm", "signature", "expired", "not_yet_valid", "issuer", "audience"});
// clang-format on

inline std::string_view name_of(ErrorCode code) { return kErrorCodeNames[static_cast<std::size_t>(code)]; }

/// One item fails and the rest go on: exit status 1. The message starts with the field at fault.
class ItemError : public std::runtime_error {
 public:
  ItemError(ErrorCode code, const std::string& message)
      : std::runtime_error(shortened(message)), code_(code) {}

  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// The item that has stopped a call of the library.
class StoppedByItem : public JobError {
 public:
  StoppedByItem(const char* message, std::size_t item, ErrorCode its_code)
      : JobError(message), index(item), code(its_code) {}

  std::size_t index;
  ErrorCode code;
};

}  // namespace gpucrypt
