// BIP-340 on the host, by libsecp256k1. Keys, aux and signatures are the BIP's bytes.
#pragma once

#include <secp256k1_extrakeys.h>

#include <optional>

#include "core/parameters/keys/curve_key.hpp"

namespace gpucrypt::bip340 {

/// The public key of the BIP, for a key of secp256k1.
inline ByteView x_of(const CurveKey& key) { return ByteView(key.public_key).subspan(1, 32); }

class MessageVerifier {
 public:
  /// Empty unless `public_key` is the x of a point. Needs 32 bytes.
  static std::optional<MessageVerifier> of(ByteView public_key);

  explicit MessageVerifier(const secp256k1_xonly_pubkey& key) : key_(key) {}

  /// Needs 64 bytes of signature.
  bool verify(ByteView message, ByteView signature) const;

 private:
  secp256k1_xonly_pubkey key_;
};

class MessageSigner {
 public:
  /// Needs a number from 1 to below the order, in 32 bytes.
  explicit MessageSigner(ByteView private_key);
  MessageSigner(const MessageSigner&) = delete;
  MessageSigner& operator=(const MessageSigner&) = delete;
  ~MessageSigner() { wipe(pair_); }

  /// With `checked`, it derives the nonce twice and verifies the signature. False if either goes wrong.
  bool sign(ByteView message, ByteView aux, bool checked, ByteSpan signature) const;

 private:
  secp256k1_keypair pair_;
};

}  // namespace gpucrypt::bip340
