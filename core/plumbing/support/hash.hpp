// Hashes on the host, without allocating: SHA-1 and SHA-2 through OpenSSL, and Keccak-256, which it lacks.
#pragma once

#include <openssl/sha.h>

#include <array>
#include <string_view>

#include "core/plumbing/support/bytes.hpp"

namespace gpucrypt {

enum class Hash { sha1, sha224, sha256, sha384, sha512, keccak256 };

/// Those that any command takes. Keccak-256 is for ECDSA alone, and not for `Hmac`.
inline constexpr std::array kHashes = {Hash::sha1, Hash::sha224, Hash::sha256, Hash::sha384, Hash::sha512};

/// One of `kHashes`. Ignores case and hyphens. Throws a JobError that lists them.
Hash parse_hash(std::string_view name);
std::string_view name_of(Hash hash);
std::size_t digest_size(Hash hash);

struct Digest {
  std::array<Byte, SHA512_DIGEST_LENGTH> bytes;
  std::size_t size;

  ~Digest() { wipe(bytes); }
  ByteView view() const { return {bytes.data(), size}; }
};

/// A hash in progress. A copy goes on from the same point.
class Hasher {
 public:
  explicit Hasher(Hash hash);
  Hasher(const Hasher&) = default;
  Hasher& operator=(const Hasher&) = default;
  ~Hasher() { explicit_bzero(&state_, sizeof state_); }

  Hasher& update(ByteView bytes);
  Digest finish();

 private:
  struct Sponge {
    std::uint64_t lanes[25];
    std::size_t filled;  ///< The bytes of the block in hand.

    void absorb(ByteView bytes);
    void squeeze(Digest& digest);
  };

  Hash hash_;
  union {
    SHA_CTX sha1;
    SHA256_CTX sha256;
    SHA512_CTX sha512;
    Sponge keccak;
  } state_;
};

Digest digest_of(Hash hash, ByteView bytes);

/// An HMAC in progress (RFC 2104). Copy a fresh one to reuse its key.
class Hmac {
 public:
  Hmac(Hash hash, ByteView key);

  Hmac& update(ByteView bytes);
  Digest finish();

 private:
  Hasher inner_;
  Hasher outer_;
};

/// XORs `bytes` with MGF1 of `seed` (RFC 8017, B.2.1).
void apply_mgf1(Hash hash, ByteView seed, ByteSpan bytes);

}  // namespace gpucrypt
