#include "core/signatures/signature_fields.hpp"

#include <fmt/core.h>

namespace gpucrypt {
namespace {

Subject digest_subject(Record& record, const SignatureOptions& options) {
  const Hash hash = record.listed_hash().value_or(options.scheme.hash);
  if (options.hash_is_named && hash != options.scheme.hash) {
    throw ItemError(ErrorCode::bad_length, fmt::format("digest: the list has {}, but --hash says {}",
                                                       name_of(hash), name_of(options.scheme.hash)));
  }
  return {Subject::Kind::digest, record.bytes(Field::digest), hash};
}

}  // namespace

Schema subject_schema() {
  constexpr std::array kSubjects = {Field::message, Field::text, Field::file, Field::digest};
  Schema schema{.fields = {Field::key}, .main = Field::message};
  for (std::size_t i = 0; i < kSubjects.size(); ++i) {
    schema.fields.push_back(kSubjects[i]);
    for (std::size_t j = 0; j < i; ++j) schema.exclusive.emplace_back(kSubjects[j], kSubjects[i]);
  }
  return schema;
}

// A line of a checksum list has both a digest and a file, and the digest counts.
Subject subject_of(Record& record, const SignatureOptions& options) {
  const Hash hash = options.scheme.hash;
  if (record.has(Field::message)) return {Subject::Kind::message, record.bytes(Field::message), hash};
  if (record.has(Field::text)) return {Subject::Kind::message, as_bytes(record.text(Field::text)), hash};
  if (record.has(Field::digest)) return digest_subject(record, options);
  if (record.has(Field::file)) return {Subject::Kind::file, as_bytes(record.text(Field::file)), hash};
  throw ItemError(ErrorCode::missing_field, "message: missing; give one of message, text, file and digest");
}

std::string detached_signature_path(const Record& record) {
  if (!record.has(Field::file)) {
    throw ItemError(ErrorCode::missing_field,
                    "file: missing; --detached needs one, or --input-format files or checksums");
  }
  const std::string_view file = record.text(Field::file);
  if (file == "-") {
    throw ItemError(ErrorCode::file_error, "file: - is standard input, so --detached has no FILE.sig");
  }
  return std::string(file) + ".sig";
}

}  // namespace gpucrypt
