// The two encodings of a digest for an RSA signature (RFC 8017, section 9). Nothing here is secret.
#pragma once

#include <optional>

#include "core/plumbing/support/hash.hpp"

namespace gpucrypt {

/// Fills `block`, which is as long as the modulus. Every hash fits every modulus of 1024 bits or more.
void encode_pkcs1_signature(Hash hash, ByteView digest, ByteSpan block);

/// Compares with a fresh encoding, so that no byte is left to a parser's leniency.
bool is_pkcs1_signature(Hash hash, ByteView digest, ByteView block);

/// PSS for one hash and modulus, with MGF1 of `mask_hash`. A `block` is as long as the modulus.
class Pss {
 public:
  Pss(Hash hash, Hash mask_hash, int modulus_bits);

  std::size_t longest_salt() const { return masked_bytes_ - 1; }

  /// Takes a fresh random salt, of at most `longest_salt` bytes.
  void encode(ByteView digest, std::size_t salt_bytes, ByteSpan block) const;

  /// The length of the salt, or nothing if `block` is no encoding of `digest`. Overwrites `block`.
  std::optional<std::size_t> find_salt(ByteView digest, ByteSpan block) const;

 private:
  Digest seal(ByteView digest, ByteView salt) const;

  Hash hash_;
  Hash mask_hash_;
  std::size_t encoded_bytes_;  ///< One less than the modulus has, where its top byte is 1.
  std::size_t masked_bytes_;
  Byte top_mask_;  ///< The bits of the first byte that are in use.
};

}  // namespace gpucrypt
