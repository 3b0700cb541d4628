#include "core/plumbing/support/hash.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/names.hpp"
#include "kernels/hash/keccak.hpp"

namespace gpucrypt {
namespace {

struct HashFacts {
  std::string_view name;
  std::string_view alias;
  std::size_t digest_size;
  std::size_t block_size;
};

constexpr HashFacts kFacts[] = {
    {"sha1", "sha1", 20, 64},       {"sha224", "sha2224", 28, 64},
    {"sha256", "sha2256", 32, 64},  {"sha384", "sha2384", 48, 128},
    {"sha512", "sha2512", 64, 128}, {"keccak256", "keccak256", 32, keccak::kRateBytes}};

const HashFacts& facts(Hash hash) { return kFacts[static_cast<int>(hash)]; }

/// A message of one block, already padded. OpenSSL's buffering would take as long as hashing it does.
class Sha256Block {
 public:
  static constexpr std::size_t kMostBytes = SHA256_CBLOCK - 9;

  /// The message is `start` and then zeros.
  Sha256Block(ByteView start, std::size_t size) {
    copy_to(start, bytes_.data());
    bytes_[size] = 0x80;
    bytes_[SHA256_CBLOCK - 2] = static_cast<Byte>(8 * size >> 8);
    bytes_[SHA256_CBLOCK - 1] = static_cast<Byte>(8 * size);
  }
  Sha256Block(const Sha256Block&) = delete;
  Sha256Block& operator=(const Sha256Block&) = delete;
  ~Sha256Block() { wipe(bytes_); }

  Byte& operator[](std::size_t index) { return bytes_[index]; }

  Digest digest() const {
    static const SHA256_CTX first = [] {
      SHA256_CTX state;
      SHA256_Init(&state);
      return state;
    }();
    SHA256_CTX state;
    std::memcpy(state.h, first.h, sizeof state.h);
    SHA256_Transform(&state, bytes_.data());
    for (auto& word : state.h) word = __builtin_bswap32(word);
    Digest digest;
    digest.size = sizeof state.h;
    std::memcpy(digest.bytes.data(), state.h, sizeof state.h);
    wipe(state.h);
    return digest;
  }

 private:
  std::array<Byte, SHA256_CBLOCK> bytes_{};
};

/// XORs as much of `bytes` as `mask` covers, and returns the rest.
ByteSpan apply_mask(const Digest& mask, ByteSpan bytes) {
  const std::size_t count = std::min(mask.size, bytes.size());
  std::size_t i = 0;
  for (std::uint64_t words[2]; i + 8 <= count; i += 8) {
    std::memcpy(&words[0], &bytes[i], 8);
    std::memcpy(&words[1], &mask.bytes[i], 8);
    words[0] ^= words[1];
    std::memcpy(&bytes[i], &words[0], 8);
  }
  for (; i < count; ++i) bytes[i] ^= mask.bytes[i];
  return bytes.subspan(count);
}

}  // namespace

Digest digest_of(Hash hash, ByteView bytes) {
  if (hash == Hash::sha256 && bytes.size() <= Sha256Block::kMostBytes)
    return Sha256Block(bytes, bytes.size()).digest();
  return Hasher(hash).update(bytes).finish();
}

Hash parse_hash(std::string_view name) {
  const std::string loose = loose_name(name);
  for (const Hash hash : kHashes) {
    if (loose == facts(hash).name || loose == facts(hash).alias) return hash;
  }
  throw JobError(fmt::format("unknown hash '{}'; use sha1, sha224, sha256, sha384 or sha512", name));
}

std::string_view name_of(Hash hash) { return facts(hash).name; }

std::size_t digest_size(Hash hash) { return facts(hash).digest_size; }

void Hasher::Sponge::absorb(ByteView bytes) {
  while (!bytes.empty()) {
    const std::size_t count = std::min(bytes.size(), keccak::kRateBytes - filled);
    Byte* const rest = reinterpret_cast<Byte*>(lanes) + filled;
    for (std::size_t i = 0; i < count; ++i) rest[i] ^= bytes[i];
    bytes = bytes.subspan(count);
    filled = (filled + count) % keccak::kRateBytes;
    if (filled == 0) keccak::permute(lanes);
  }
}

void Hasher::Sponge::squeeze(Digest& digest) {
  Byte* const block = reinterpret_cast<Byte*>(lanes);
  block[filled] ^= keccak::kFirstPad;
  block[keccak::kRateBytes - 1] ^= keccak::kLastPad;
  keccak::permute(lanes);
  std::memcpy(digest.bytes.data(), block, digest.size);
}

Hasher::Hasher(Hash hash) : hash_(hash) {
  switch (hash) {
    case Hash::sha1: SHA1_Init(&state_.sha1); break;
    case Hash::sha224: SHA224_Init(&state_.sha256); break;
    case Hash::sha256: SHA256_Init(&state_.sha256); break;
    case Hash::sha384: SHA384_Init(&state_.sha512); break;
    case Hash::sha512: SHA512_Init(&state_.sha512); break;
    case Hash::keccak256: state_.keccak = {}; break;
  }
}

// SHA-224 and SHA-384 differ from their longer twins only in what `Init` stores.
Hasher& Hasher::update(ByteView bytes) {
  switch (hash_) {
    case Hash::sha1: SHA1_Update(&state_.sha1, bytes.data(), bytes.size()); break;
    case Hash::sha224:
    case Hash::sha256: SHA256_Update(&state_.sha256, bytes.data(), bytes.size()); break;
    case Hash::sha384:
    case Hash::sha512: SHA512_Update(&state_.sha512, bytes.data(), bytes.size()); break;
    case Hash::keccak256: state_.keccak.absorb(bytes); break;
  }
  return *this;
}

Digest Hasher::finish() {
  Digest digest;
  digest.size = digest_size(hash_);
  switch (hash_) {
    case Hash::sha1: SHA1_Final(digest.bytes.data(), &state_.sha1); break;
    case Hash::sha224:
    case Hash::sha256: SHA256_Final(digest.bytes.data(), &state_.sha256); break;
    case Hash::sha384:
    case Hash::sha512: SHA512_Final(digest.bytes.data(), &state_.sha512); break;
    case Hash::keccak256: state_.keccak.squeeze(digest); break;
  }
  return digest;
}

Hmac::Hmac(Hash hash, ByteView key) : inner_(hash), outer_(hash) {
  std::array<Byte, SHA512_CBLOCK> storage{};
  const ByteSpan block(storage.data(), facts(hash).block_size);
  if (key.size() > block.size()) {
    copy_to(digest_of(hash, key).view(), block.data());
  } else {
    copy_to(key, block.data());
  }
  for (Byte& byte : storage) byte ^= 0x36;
  inner_.update(block);
  for (Byte& byte : storage) byte ^= 0x36 ^ 0x5C;
  outer_.update(block);
  explicit_bzero(storage.data(), storage.size());
}

Hmac& Hmac::update(ByteView bytes) {
  inner_.update(bytes);
  return *this;
}

Digest Hmac::finish() { return outer_.update(inner_.finish().view()).finish(); }

void apply_mgf1(Hash hash, ByteView seed, ByteSpan bytes) {
  if (hash == Hash::sha256 && seed.size() + 4 <= Sha256Block::kMostBytes) {
    // No mask is so long that its counter passes one byte.
    for (Sha256Block block(seed, seed.size() + 4); !bytes.empty(); ++block[seed.size() + 3])
      bytes = apply_mask(block.digest(), bytes);
    return;
  }
  Hasher seeded(hash);
  seeded.update(seed);
  for (unsigned counter = 0; !bytes.empty(); ++counter) {
    const Byte encoded[] = {0, 0, static_cast<Byte>(counter >> 8), static_cast<Byte>(counter)};
    bytes = apply_mask(Hasher(seeded).update(encoded).finish(), bytes);
  }
}

}  // namespace gpucrypt
