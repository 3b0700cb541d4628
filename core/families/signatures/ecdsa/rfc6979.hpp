// The deterministic ECDSA nonces of RFC 6979, section 3.2, which OpenSSL has only from version 3.2 on and
// libsecp256k1 only for SHA-256.
#pragma once

#include "core/plumbing/support/hash.hpp"

namespace gpucrypt {

class Nonces {
 public:
  /// `key` and `digest` are big-endian at the order's width.
  Nonces(Hash hash, ByteView key, ByteView digest);

  /// Fills `candidate`, big-endian, with a number of `bits` bits.
  void draw(int bits, ByteSpan candidate);

 private:
  void advance();
  void step(Byte separator, ByteView key, ByteView digest);

  Hash hash_;
  Digest v_;
  Hmac hmac_;  ///< Keyed with K.
  bool has_drawn_ = false;
};

}  // namespace gpucrypt
