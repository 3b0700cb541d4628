// The two ways to fail. No message may quote a key, a scalar or a plaintext.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace gpucrypt {

/// The job cannot run or finish: exit status 2. The message says what to do.
class JobError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The `code` of an error result. Scripts depend on these names; docs/records.md explains them.
namespace error_code {
inline constexpr std::string_view bad_json = "bad_json";
inline constexpr std::string_view bad_record = "bad_record";
inline constexpr std::string_view missing_field = "missing_field";
inline constexpr std::string_view bad_encoding = "bad_encoding";
inline constexpr std::string_view bad_integer = "bad_integer";
inline constexpr std::string_view bad_length = "bad_length";
inline constexpr std::string_view out_of_range = "out_of_range";
inline constexpr std::string_view limit_exceeded = "limit_exceeded";
inline constexpr std::string_view unknown_key = "unknown_key";
inline constexpr std::string_view decryption_failed = "decryption_failed";
inline constexpr std::string_view bad_point = "bad_point";
inline constexpr std::string_view not_invertible = "not_invertible";
inline constexpr std::string_view file_error = "file_error";
inline constexpr std::string_view not_text = "not_text";
}  // namespace error_code

/// One record fails and the rest go on: exit status 1. The message starts with the field at fault.
class RecordError : public std::runtime_error {
 public:
  RecordError(std::string_view code, const std::string& message) : std::runtime_error(message), code_(code) {}

  std::string_view code() const { return code_; }

 private:
  std::string_view code_;
};

}  // namespace gpucrypt
