#include "core/families/rsa/signature_padding.hpp"

#include <algorithm>

#include "core/parameters/keys/rsa_key.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt {
namespace {

constexpr Byte kPssTrailer = 0xBC;

/// The DER of a DigestInfo, up to its digest.
ByteView digest_info(Hash hash) {
  static constexpr Byte kSha1[] = {0x30, 0x21, 0x30, 9, 6, 5, 0x2B, 0x0E, 3, 2, 0x1A, 5, 0, 4, 20};
  const auto sha2 = [](Byte arc, Byte size) {
    return std::array<Byte, 19>{
        0x30, static_cast<Byte>(17 + size), 0x30, 13, 6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2, arc, 5, 0, 4,
        size};
  };
  static constexpr std::array kSha2 = {sha2(4, 28), sha2(1, 32), sha2(2, 48), sha2(3, 64)};
  if (hash == Hash::sha1) return kSha1;
  return kSha2[static_cast<int>(hash) - static_cast<int>(Hash::sha224)];
}

}  // namespace

// 00 01 FF...FF 00 DigestInfo
void encode_pkcs1_signature(Hash hash, ByteView digest, ByteSpan block) {
  const ByteView info = digest_info(hash);
  const ByteSpan tail = block.last(1 + info.size() + digest.size());
  std::ranges::fill(block, 0xFF);
  block[0] = 0;
  block[1] = 1;
  tail[0] = 0;
  copy_to(digest, copy_to(info, tail.data() + 1));
}

bool is_pkcs1_signature(Hash hash, ByteView digest, ByteView block) {
  std::array<Byte, kMaxRsaBits / 8> storage;
  const ByteSpan expected = ByteSpan(storage).first(block.size());
  encode_pkcs1_signature(hash, digest, expected);
  return as_text(expected) == as_text(block);
}

Pss::Pss(Hash hash, Hash mask_hash, int modulus_bits)
    : hash_(hash),
      mask_hash_(mask_hash),
      encoded_bytes_(divide_up(modulus_bits - 1, 8)),
      masked_bytes_(encoded_bytes_ - digest_size(hash) - 1),
      top_mask_(0xFF >> (8 * encoded_bytes_ - (modulus_bits - 1))) {}

Digest Pss::seal(ByteView digest, ByteView salt) const {
  constexpr Byte kZeros[8] = {};
  return Hasher(hash_).update(kZeros).update(digest).update(salt).finish();
}

// (00...00 01 salt) xor MGF1(seal), seal, BC
void Pss::encode(ByteView digest, std::size_t salt_bytes, ByteSpan block) const {
  std::ranges::fill(block, 0);
  const ByteSpan encoded = block.last(encoded_bytes_);
  const ByteSpan masked = encoded.first(masked_bytes_);
  masked[masked_bytes_ - salt_bytes - 1] = 1;
  openssl::fill_random(masked.last(salt_bytes));
  const Digest sealed = seal(digest, masked.last(salt_bytes));
  apply_mgf1(mask_hash_, sealed.view(), masked);
  masked[0] &= top_mask_;
  copy_to(sealed.view(), encoded.data() + masked_bytes_);
  encoded.back() = kPssTrailer;
}

std::optional<std::size_t> Pss::find_salt(ByteView digest, ByteSpan block) const {
  const ByteSpan encoded = block.last(encoded_bytes_);
  if (block.size() > encoded_bytes_ && block[0] != 0) return std::nullopt;
  if (encoded[0] > top_mask_ || encoded.back() != kPssTrailer) return std::nullopt;
  const ByteSpan masked = encoded.first(masked_bytes_);
  const ByteView sealed = encoded.subspan(masked_bytes_, digest.size());
  apply_mgf1(mask_hash_, sealed, masked);
  masked[0] &= top_mask_;
  const auto separator = std::ranges::find_if(masked, [](Byte byte) { return byte != 0; });
  if (separator == masked.end() || *separator != 1) return std::nullopt;
  const ByteView salt(separator + 1, masked.end());
  if (!std::ranges::equal(seal(digest, salt).view(), sealed)) return std::nullopt;
  return salt.size();
}

}  // namespace gpucrypt
