// What the records of sign and verify have in common.
#pragma once

#include "core/signatures/scheme.hpp"

namespace gpucrypt {

struct SignatureOptions {
  SchemeOptions scheme;
  bool detached = false;

  /// The user has named the hash, so a checksum list may not bring another.
  bool hash_is_named = false;
};

/// `key`, and the fields of which a record has one: `message`, `text`, `file` and `digest`.
Schema subject_schema();

/// These throw an ItemError.
Subject subject_of(Record& record, const SignatureOptions& options);
std::string detached_signature_path(const Record& record);

}  // namespace gpucrypt
