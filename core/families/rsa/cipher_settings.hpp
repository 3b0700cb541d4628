// How a job's RSA ciphertexts are padded, as its options say.
#pragma once

#include "core/batch/items.hpp"
#include "core/command/arguments.hpp"
#include "core/families/rsa/encryption_padding.hpp"

namespace gpucrypt {

enum class RsaPadding { oaep, pkcs1, none };

inline constexpr Field kLabelField{.slot = 2,
                                   .name = "label",
                                   .type = Type::message,
                                   .may_be_blank = true,
                                   .consent = Field::Consent::in_tables};

struct CipherSettings {
  /// Reads --padding, --hash, --mgf1-hash and --label, each with `prefix` before its name. Throws a JobError.
  explicit CipherSettings(const Arguments& arguments, std::string_view prefix = "");

  /// Throws a JobError unless all are RSA keys that can have this padding.
  void require_fit(std::span<const Key> keys) const;

  /// The bytes of a block that the padding takes.
  std::size_t overhead() const;
  /// Needs a message that leaves room for that and, without padding, fills `block`.
  void pad(ByteView message, ByteView label_digest, ByteSpan block) const;

  /// That of the item's label, or else of `label`. Throws an ItemError.
  Digest label_digest(const Item& item) const;

  std::string flags;  ///< What their names start with, for messages.
  RsaPadding padding;
  Oaep oaep;
  SecretBytes label;
  bool overrules_keys = false;  ///< They hold even if a JWK's `alg` names others.
  Digest default_digest = digest_of(oaep.hash, label);
};

/// The keys, and the options above without a prefix.
std::vector<Option> cipher_options();

}  // namespace gpucrypt
