// Formats results, one to a line, as JSON objects or bare values.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/formats/record_parser.hpp"
#include "core/support/error.hpp"

namespace gpucrypt {

struct ResultFormat {
  Encoding encoding = Encoding::base64;
  bool decimal = false;
  bool raw = false;
};

class ResultWriter {
 public:
  explicit ResultWriter(const ResultFormat& format) : format_(format) {}

  // An operation adds the fields of a result with these.

  /// Throws an ItemError if the encoding is text and the bytes cannot be written as text.
  void bytes(Field field, ByteView value);

  /// Hex is padded with zeros to `width_bytes`; decimal is never padded.
  void integer(Field field, LimbView magnitude, std::size_t width_bytes = 0, bool negative = false);

  void text(Field field, std::string_view value);
  void number(Field field, int value);
  void boolean(Field field, bool value);

  /// "field":true, or the field's name as a bare value.
  void marker(Field field);

  /// Makes this record count as failed although it has a result, as an invalid signature does.
  void count_as_failed() { counts_as_failed_ = true; }

  // The pipeline brackets each record with `begin` and then `end` or `fail`.

  void begin(const Origin& origin);
  void end();

  /// Replaces whatever was added since `begin` with an error result.
  void fail(const ItemError& error);

  /// The lines since `clear`, the number that failed, and the messages that bare values have no room for.
  ByteView lines() const { return lines_; }
  std::size_t failures() const { return failures_; }
  const std::vector<std::string>& messages() const { return messages_; }
  void clear();

 private:
  void put(std::string_view text) { append(lines_, as_bytes(text)); }
  void put_quote();
  void start_value(Field field);

  ResultFormat format_;
  SecretBytes lines_;
  std::size_t failures_ = 0;
  std::vector<std::string> messages_;
  SecretVector<Limb> scratch_;

  // The record in hand.
  Origin origin_;
  std::size_t line_start_ = 0;
  bool needs_separator_ = false;
  bool counts_as_failed_ = false;
};

}  // namespace gpucrypt
