// How a job's RSA ciphertexts are padded, as its options say.
#pragma once

#include "core/command/arguments.hpp"
#include "core/engine/block.hpp"
#include "core/plumbing/support/hash.hpp"
#include "kernels/codecs/rsa.hpp"

namespace gpucrypt {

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
  std::size_t overhead() const { return with_labels({}).overhead(); }
  CipherPadding with_labels(const Column& labels) const { return {padding, oaep, labels, default_digest}; }

  /// For the faults that both directions have.
  ItemError explain(const Fault& fault, std::string_view field) const;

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
