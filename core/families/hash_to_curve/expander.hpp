// From a message to a suite's uniform bytes on the host, by OpenSSL. Only the message's length is public.
#pragma once

#include "core/families/hash_to_curve/hash_suites.hpp"

namespace gpucrypt {

class Expander {
 public:
  static constexpr std::size_t kMostSeedBytes = 64;

  /// A DST of over 255 bytes is hashed first (RFC 9380, section 5.3.3).
  Expander(const HashSuite& suite, ByteView dst);

  const HashSuite& suite() const { return suite_; }

  /// The DST, and a byte with its length.
  ByteView tag() const { return tag_; }

  /// Reads the message, which is all of the work that grows with it. `kSeedInPlaceOfMessage` says what a seed
  /// is.
  void write_seed(ByteView message, ByteSpan seed) const;

  SecretBytes from_seed(ByteView seed) const;
  SecretBytes from_message(ByteView message) const;

 private:
  const HashSuite& suite_;
  std::vector<Byte> tag_;
  Hasher after_zeros_;
};

}  // namespace gpucrypt
