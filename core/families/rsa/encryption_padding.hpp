// The encryption paddings of RFC 8017. A block is as long as the modulus. Removing a padding works in
// place, and is constant-time up to its result: how many of the block's last bytes are the message.
#pragma once

#include "core/plumbing/support/hash.hpp"
#include "kernels/target/mask.hpp"

namespace gpucrypt {

/// EME-OAEP (section 7.1).
struct Oaep {
  Hash hash;
  Hash mgf1_hash;

  struct Opened {
    Mask valid;
    Limb size;  ///< Zero unless valid.
  };

  std::size_t overhead() const { return 2 * digest_size(hash) + 2; }

  /// Needs room for the message and the overhead.
  void pad(ByteView message, ByteView label_digest, ByteSpan block) const;
  Opened unpad(ByteSpan block, ByteView label_digest) const;
};

/// EME-PKCS1-v1_5 (section 7.2).
inline constexpr std::size_t kPkcs1Overhead = 11;

void pad_pkcs1(ByteView message, ByteSpan block);

/// Whether the block has that padding around a message of exactly `size` bytes. A random block has it less
/// than once in 2^23.
Mask has_pkcs1_padding(ByteView block, std::size_t size);

/// Removes that padding with implicit rejection, as OpenSSL 3.2 does: where it is wrong, the message is
/// a pseudorandom one, decided by the private exponent and the ciphertext.
class ImplicitRejection {
 public:
  /// `private_exponent` is big-endian and as long as a block.
  explicit ImplicitRejection(ByteView private_exponent);

  Limb unpad(ByteSpan block, ByteView ciphertext) const;

 private:
  Hmac derive_key_;
};

}  // namespace gpucrypt
