// One input record, as an operation sees it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/support/bytes.hpp"
#include "core/support/hash.hpp"
#include "core/text/encoding.hpp"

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

inline constexpr std::size_t kFieldCount = static_cast<std::size_t>(Field::y2) + 1;

std::string_view name_of(Field field);

/// True for the fields that follow --encoding.
bool holds_bytes(Field field);

/// `chosen`, except that text leaves base64 to the fields that are never text.
Encoding encoding_of(Field field, Encoding chosen);

/// A field's value as the input gave it.
struct Value {
  enum class Kind : Byte { bare, string, number, object, array, boolean, null };

  Kind kind;
  std::string_view text;  ///< A string's contents, unescaped; anything else as it was written.
};

/// The fields that a command reads.
struct Schema {
  std::vector<Field> fields;

  /// What a bare line or a bare array element stands for.
  std::optional<Field> main;

  /// Pairs that one record may not both have.
  std::vector<std::pair<Field, Field>> exclusive;
};

/// Views that a record returns last until the next record is parsed. Each getter throws an ItemError if the
/// field is absent or malformed.
class Record {
 public:
  explicit Record(Encoding encoding = Encoding::base64) : encoding_(encoding) {}

  bool has(Field field) const { return (present_ >> index_of(field) & 1) != 0; }

  /// True if the field is there, and is a string or a bare value.
  bool has_text(Field field) const;

  /// Decoded as --encoding says.
  ByteView bytes(Field field);

  /// A JSON string's contents.
  std::string_view text(Field field) const;

  std::optional<std::string_view> text_if_any(Field field) const {
    return has(field) ? std::optional(text(field)) : std::nullopt;
  }
  /// A JSON object, exactly as it was written.
  std::string_view object(Field field) const;

  /// A non-negative integer, with no leading zero limb.
  LimbView integer(Field field, int max_bits);

  /// Set for a line of a checksum list, which has both `file` and `digest`: the hash that made the digest.
  std::optional<Hash> listed_hash() const { return listed_hash_; }

  // The parser fills a record with these.

  void clear();
  void set(Field field, Value value);
  void set_listed_hash(Hash hash) { listed_hash_ = hash; }

 private:
  static std::size_t index_of(Field field) { return static_cast<std::size_t>(field); }
  const Value& value_of(Field field) const;

  Encoding encoding_;
  std::uint64_t present_ = 0;  ///< A bit for each field.
  std::optional<Hash> listed_hash_;
  std::array<Value, kFieldCount> values_{};
  std::array<SecretBytes, kFieldCount> bytes_;
  std::array<SecretVector<Limb>, kFieldCount> limbs_;
};

}  // namespace gpucrypt
