// HPKE's key schedule and ciphers on OpenSSL's hashes and ciphers. They are the CPU's, judge the kernels, and
// take long messages.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/hpke/problem.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt::hpke {

/// All that decides how a message is sealed.
struct MessageContext {
  ByteView secret;
  ByteView kem_context;
  ByteView info_hash;
  ByteView aad;
};

MessageContext context_in(const Suite& suite, ByteView input);

/// Each thread needs its own. A result has the length of what is given, and may take its place.
class HostCipher {
 public:
  explicit HostCipher(const Suite& suite);

  void seal(const MessageContext& context, ByteView plaintext, Byte* sealed, Byte* tag);
  /// If the tag is wrong, it returns false and leaves zeros.
  [[nodiscard]] bool open(const MessageContext& context, ByteView sealed, ByteView tag, Byte* plaintext);

 private:
  /// One of a suite's two uses of HKDF. OpenSSL 3.0's own would allocate for longer than it hashes.
  struct Domain {
    Hash hash;
    std::vector<Byte> suite_id;

    Hmac& add_label(Hmac& hmac, std::string_view label) const;
    Digest extract(ByteView salt, std::string_view label, ByteView material) const;
    Digest expand(Hmac keyed, std::string_view label, std::initializer_list<ByteView> info,
                  std::size_t size) const;
  };

  void start(const MessageContext& context, AeadDirection direction);
  void update(ByteView given, Byte* result);

  Suite suite_;
  Domain of_kem_;
  Domain of_suite_;
  Digest psk_id_hash_;
  openssl::Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> cipher_;
};

std::unique_ptr<Routine> make_openssl_routine(const Problem& problem);

}  // namespace gpucrypt::hpke
