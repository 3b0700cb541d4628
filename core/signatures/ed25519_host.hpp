// Ed25519 on the host: messages in memory by OpenSSL, and files of any size, which OpenSSL cannot take.
#pragma once

#include <string_view>

#include "core/curves/group_law.hpp"
#include "core/keys/curve_key.hpp"
#include "core/support/hash.hpp"

namespace gpucrypt::ed25519 {

/// Empty unless `encoded` is the canonical encoding of a point. Needs 32 bytes.
std::optional<AffinePoint> decode(ByteView encoded);
SecretBytes encode(const MaybePoint& point);

/// The clamped scalar, and then the prefix.
Digest expand(ByteView seed);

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
void sign_file(const CurveKey& key, std::string_view path, ByteSpan signature);

/// Needs a key that `decode` takes, and 64 bytes of signature. Throws an ItemError if reading fails.
bool verify_file(ByteView public_key, std::string_view path, ByteView signature);

}  // namespace gpucrypt::ed25519
