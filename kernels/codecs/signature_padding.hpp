// The two encodings of a digest for an RSA signature (RFC 8017, section 9). A block is as long as the
// modulus, and is written over zeros. Nothing here is secret.
#pragma once

#include "kernels/codecs/random_bytes.hpp"
#include "kernels/hash/hasher.hpp"

namespace gpucrypt {

/// 00 01 FF...FF 00 DigestInfo. Every hash fits every modulus of 1024 bits or more.
class Pkcs1Signature {
 public:
  explicit Pkcs1Signature(Hash hash) {
    constexpr Byte kSha1[] = {0, 0x30, 0x21, 0x30, 9, 6, 5, 0x2B, 0x0E, 3, 2, 0x1A, 5, 0, 4, 20};
    const auto size = static_cast<Byte>(digest_size(hash));
    const Byte arc = hash == Hash::sha224 ? 4 : size / 16 - 1;
    const Byte sha2[] = {
        0, 0x30, static_cast<Byte>(17 + size), 0x30, 13, 6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, arc, 5, 0,
        4, size};
    head_size_ = copy_to(hash == Hash::sha1 ? ByteView(kSha1) : ByteView(sha2), head_) - head_;
  }

  GC_HD void encode(ByteView digest, ByteSpan block) const {
    block[1] = 1;
    const ByteSpan filler = filler_of(block, digest);
    fill_with(filler, 0xFF);
    copy_to(digest, copy_to({head_, head_size_}, filler.data() + filler.size()));
  }

  /// Every byte has one right value, so none is left to a parser's leniency.
  GC_HD bool is_encoding(ByteView digest, ByteSpan block) const {
    const ByteView filler = filler_of(block, digest);
    const Byte* const head = filler.data() + filler.size();
    return block[0] == 0 && block[1] == 1 && filler[0] == 0xFF &&
           differences(filler.subspan(1), filler.data()) == 0 &&
           differences({head_, head_size_}, head) == 0 && differences(digest, head + head_size_) == 0;
  }

 private:
  GC_HD ByteSpan filler_of(ByteSpan block, ByteView digest) const {
    return block.subspan(2, block.size() - 2 - head_size_ - digest.size());
  }

  alignas(4) Byte head_[20] = {};  ///< The zero, and the DER up to the digest.
  std::size_t head_size_;
};

/// (00...00 01 salt) xor MGF1(seal), seal, BC. For one hash and modulus, with MGF1 of `mask_hash`.
class Pss {
 public:
  static constexpr int kNoSalt = -1;

  Pss(Hash hash, Hash mask_hash, int modulus_bits)
      : hash_(hash),
        mask_hash_(mask_hash),
        encoded_bytes_(divide_up(modulus_bits - 1, 8)),
        masked_bytes_(encoded_bytes_ - digest_size(hash) - 1),
        top_mask_(0xFF >> (8 * encoded_bytes_ - (modulus_bits - 1))) {}

  std::size_t longest_salt() const { return masked_bytes_ - 1; }

  /// Takes a fresh salt, of at most `longest_salt` bytes.
  GC_HD void encode(ByteView digest, std::size_t salt_bytes, RandomBytes& random, ByteSpan block) const {
    const ByteSpan encoded = block.last(encoded_bytes_);
    const ByteSpan masked = encoded.first(masked_bytes_);
    masked[masked_bytes_ - salt_bytes - 1] = 1;
    random.fill(masked.last(salt_bytes));
    const Digest sealed = seal(digest, masked.last(salt_bytes));
    apply_mgf1(mask_hash_, sealed.view(), masked);
    masked[0] &= top_mask_;
    copy_to(sealed.view(), encoded.data() + masked_bytes_);
    encoded.back() = kTrailer;
  }

  /// The length of the salt, or `kNoSalt` if `block` is no encoding of `digest`. Overwrites `block`.
  GC_HD int find_salt(ByteView digest, ByteSpan block) const {
    const ByteSpan encoded = block.last(encoded_bytes_);
    if (block.size() > encoded_bytes_ && block[0] != 0) return kNoSalt;
    if (encoded[0] > top_mask_ || encoded.back() != kTrailer) return kNoSalt;
    const ByteSpan masked = encoded.first(masked_bytes_);
    const ByteView sealed = encoded.subspan(masked_bytes_, digest.size());
    apply_mgf1(mask_hash_, sealed, masked);
    masked[0] &= top_mask_;
    std::size_t separator = 0;
    while (separator + kLimbBytes < masked_bytes_ && load_limb(&masked[separator]) == 0)
      separator += kLimbBytes;
    while (separator + 1 < masked_bytes_ && masked[separator] == 0) ++separator;
    const ByteView salt = masked.subspan(separator + 1);
    if (masked[separator] != 1 || differences(seal(digest, salt).view(), sealed.data()) != 0) return kNoSalt;
    return static_cast<int>(salt.size());
  }

 private:
  static constexpr Byte kTrailer = 0xBC;

  GC_HD_NOINLINE Digest seal(ByteView digest, ByteView salt) const {
    alignas(4) const Byte zeros[8] = {};
    return Hasher(hash_).update(zeros).update(digest).update(salt).finish();
  }

  Hash hash_;
  Hash mask_hash_;
  std::size_t encoded_bytes_;  ///< One less than the modulus has, where its top byte is 1.
  std::size_t masked_bytes_;
  Byte top_mask_;  ///< The bits of the first byte that are in use.
};

}  // namespace gpucrypt
