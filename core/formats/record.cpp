#include "core/formats/record.hpp"

#include <fmt/core.h>

#include "core/support/error.hpp"
#include "core/text/integer_text.hpp"

namespace gpucrypt {
namespace {

constexpr auto kNames = std::to_array<std::string_view>(
    {"a",        "b",          "base",      "ciphertext", "claims",  "digest", "exponent",  "file",
     "infinity", "key",        "label",     "message",    "modulus", "peer",   "plaintext", "point",
     "private",  "public_key", "remainder", "result",     "scalar",  "secret", "signature", "text",
     "token",    "valid",      "x",         "x1",         "x2",      "y",      "y1",        "y2"});
static_assert(kNames.size() == kFieldCount && kFieldCount <= 64);

bool may_be_text(Field field) {
  return field == Field::message || field == Field::plaintext || field == Field::label;
}

[[noreturn]] void refuse_kind(ErrorCode code, Field field, std::string_view wanted, Value::Kind kind) {
  constexpr std::string_view kKinds[] = {"a bare value", "a string",      "a number", "an object",
                                         "an array",     "true or false", "null"};
  throw ItemError(code, fmt::format("{}: must be {}, not {}", name_of(field), wanted,
                                    kKinds[static_cast<std::size_t>(kind)]));
}

}  // namespace

std::string_view name_of(Field field) { return kNames[static_cast<std::size_t>(field)]; }

bool holds_bytes(Field field) {
  using enum Field;
  return may_be_text(field) || field == ciphertext || field == digest || field == signature ||
         field == point || field == public_key || field == peer || field == private_key || field == secret;
}

Encoding encoding_of(Field field, Encoding chosen) {
  return chosen == Encoding::text && !may_be_text(field) ? Encoding::base64 : chosen;
}

const Value& Record::value_of(Field field) const {
  if (!has(field)) throw ItemError(ErrorCode::missing_field, fmt::format("{}: missing", name_of(field)));
  return values_[index_of(field)];
}

bool Record::has_text(Field field) const {
  const Value::Kind kind = values_[index_of(field)].kind;
  return has(field) && (kind == Value::Kind::string || kind == Value::Kind::bare);
}

ByteView Record::bytes(Field field) {
  const Encoding encoding = listed_hash_ ? Encoding::hex : encoding_of(field, encoding_);
  SecretBytes& decoded = bytes_[index_of(field)];
  decoded.clear();
  decode(encoding, text(field), name_of(field), decoded);
  return decoded;
}

std::string_view Record::text(Field field) const {
  const auto& [kind, contents] = value_of(field);
  if (!has_text(field)) {
    refuse_kind(ErrorCode::bad_record, field, "a string in quotes", kind);
  }
  if (field == Field::file && contents.find('\0') != std::string_view::npos) {
    throw ItemError(ErrorCode::bad_record,
                    "file: a path cannot hold a NUL; for a list separated by NULs use -0");
  }
  return contents;
}

std::string_view Record::object(Field field) const {
  const Value& value = value_of(field);
  if (value.kind != Value::Kind::object) refuse_kind(ErrorCode::bad_record, field, "an object", value.kind);
  return value.text;
}

LimbView Record::integer(Field field, int max_bits) {
  const auto& [kind, digits] = value_of(field);
  if (!has_text(field) && kind != Value::Kind::number) {
    refuse_kind(ErrorCode::bad_integer, field, "an integer", kind);
  }
  SecretVector<Limb>& limbs = limbs_[index_of(field)];
  parse_integer(digits, max_bits, name_of(field), limbs);
  return limbs;
}

void Record::clear() {
  present_ = 0;
  listed_hash_.reset();
}

void Record::set(Field field, Value value) {
  present_ |= std::uint64_t{1} << index_of(field);
  values_[index_of(field)] = value;
}

}  // namespace gpucrypt
