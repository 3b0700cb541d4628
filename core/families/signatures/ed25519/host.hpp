// Ed25519 on the host: messages in memory by OpenSSL, and files of any size, which no library takes in
// pieces. Those are signed with the scalars and points of libsodium, and verified with GMP.
#pragma once

#include <string_view>

#include "core/parameters/curves/group_law.hpp"
#include "core/parameters/keys/curve_key.hpp"
#include "core/plumbing/support/hash.hpp"

namespace gpucrypt::ed25519 {

/// Empty unless `encoded` is the canonical encoding of a point. Needs 32 bytes.
std::optional<AffinePoint> decode(ByteView encoded);
SecretBytes encode(const MaybePoint& point);

/// True for the encodings, canonical or not, of the eight points whose order divides 8.
bool has_small_order(ByteView encoded);
/// Their y, side by side.
ByteView small_order_ordinates();

/// The clamped scalar, and then the prefix.
Digest expand(ByteView seed);

// The steps of RFC 8032, section 5.1.6. Scalars have 32 bytes.

/// Given the message, these give r and k.
Hasher nonce_hasher(const Digest& expanded);
Hasher challenge_hasher(ByteView signature, ByteView public_key);
SecretBytes reduced(const Digest& digest);
/// S = r + k a
void put_response(ByteView r, const Digest& challenge, const Digest& expanded, ByteSpan s);

class MessageSigner {
 public:
  explicit MessageSigner(const CurveKey& key);
  void sign(ByteView message, ByteSpan signature);

 private:
  openssl::Owned<EVP_MD_CTX, EVP_MD_CTX_free> context_;
};

class MessageVerifier {
 public:
  /// Needs a key that `decode` takes: OpenSSL would take some more.
  explicit MessageVerifier(ByteView public_key);
  bool verify(ByteView message, ByteView signature);

 private:
  openssl::Owned<EVP_MD_CTX, EVP_MD_CTX_free> context_;
};

/// Reads the file twice. Throws an ItemError if it cannot, or if the second pass sees other bytes.
/// False if it is `checked`, and fails its check.
bool sign_file(const CurveKey& key, std::string_view path, bool checked, ByteSpan signature);

/// Needs a key that `decode` takes, and 64 bytes of signature. Throws an ItemError if reading fails.
bool verify_file(ByteView public_key, std::string_view path, ByteView signature);

}  // namespace gpucrypt::ed25519
