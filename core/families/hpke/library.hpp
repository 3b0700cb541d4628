// HPKE's key schedule and ciphers by OpenSSL. They are the CPU's, judge the kernels, and take long messages.
#pragma once

#include <openssl/hmac.h>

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
  using Md = openssl::Owned<EVP_MD, EVP_MD_free>;

  /// One of a suite's two uses of HKDF.
  struct Domain {
    Md hash;
    std::vector<Byte> suite_id;
    openssl::Owned<HMAC_CTX, HMAC_CTX_free> hmac{openssl::check(HMAC_CTX_new(), "hash")};

    void use_key(ByteView key) const;
    Digest extract(ByteView salt, std::string_view label, ByteView material) const;
    /// Under the key in use.
    Digest expand(std::string_view label, std::initializer_list<ByteView> info, std::size_t size) const;
    Digest tag_of(ByteView head, std::string_view label, std::initializer_list<ByteView> parts,
                  ByteView tail) const;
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
