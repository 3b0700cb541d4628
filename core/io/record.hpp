// One input record, as an operation sees it.
#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/support/bytes.hpp"

namespace gpucrypt {

/// Every field that some command reads or writes, besides `id`. Named as in the records.
enum class Field : Byte {
  a,
  b,
  base,
  ciphertext,
  claims,
  digest,
  exponent,
  file,
  infinity,
  key,
  label,
  message,
  modulus,
  peer,
  plaintext,
  point,
  private_key /* "private" */,
  public_key,
  remainder,
  result,
  scalar,
  secret,
  signature,
  text,
  token,
  valid,
  x,
  x1,
  x2,
  y,
  y1,
  y2,
};

std::string_view name_of(Field field);

/// The fields that a command reads.
struct Schema {
  std::vector<Field> fields;

  /// What a bare line or a bare array element stands for.
  std::optional<Field> main;

  /// Pairs that one record may not both have.
  std::vector<std::pair<Field, Field>> exclusive;
};

/// Views that a record returns last until the next record is parsed. Each getter throws a RecordError if the
/// field is absent or malformed.
class Record {
 public:
  bool has(Field field) const;

  /// Decoded as --encoding says.
  ByteView bytes(Field field);

  /// A JSON string's contents.
  std::string_view text(Field field) const;

  /// A JSON object, exactly as it was written.
  std::string_view object(Field field) const;

  /// A non-negative integer, with no leading zero limb.
  LimbView integer(Field field, int max_bits);
};

}  // namespace gpucrypt
