// The encryption paddings of RFC 8017. A block is as long as the modulus. Adding a padding writes over zeros.
// Removing one works in place, and is constant-time up to its result: how many of the block's last bytes are
// the message.
#pragma once

#include "kernels/codecs/random_bytes.hpp"
#include "kernels/hash/hasher.hpp"
#include "kernels/target/declassify.hpp"

namespace gpucrypt {

enum class RsaPadding { oaep, pkcs1, none };

struct Unpadded {
  Mask valid;
  Limb size;
};

struct Separator {
  Mask found;
  Limb value;
  Limb following;  ///< How many bytes come after it.
};

/// The first byte that is zero, or the first that is not. Looks at every byte.
GC_HD_NOINLINE Separator find_separator(ByteView bytes, bool is_zero) {
  const Mask inverse = Mask::from_bit(is_zero ? 0 : 1);
  Separator first{Mask::from_bit(0), 0, 0};
  for (std::size_t i = bytes.size(); i-- > 0;) {
    const Limb byte = bytes[i];
    const Mask here = Mask::zero(byte) ^ inverse;
    first = {first.found | here, select(here, byte, first.value),
             select(here, static_cast<Limb>(bytes.size() - 1 - i), first.following)};
  }
  return first;
}

/// EME-OAEP (section 7.1): 0 || seed || data, where data = label digest || zeros || 1 || message.
struct Oaep {
  Hash hash;
  Hash mgf1_hash;

  GC_HD std::size_t overhead() const { return 2 * digest_size(hash) + 2; }

  /// Needs room for the message and the overhead.
  GC_HD void pad(ByteView message, ByteView label_digest, RandomBytes& random, ByteSpan block) const {
    const ByteSpan seed = block.subspan(1, label_digest.size());
    const ByteSpan data = block.subspan(1 + seed.size());
    random.fill(seed);
    copy_to(label_digest, data.data());
    data[data.size() - message.size() - 1] = 1;
    copy_to(message, data.last(message.size()).data());
    apply_mgf1(mgf1_hash, seed, data);
    apply_mgf1(mgf1_hash, data, seed);
  }

  /// The size is zero unless it is valid.
  GC_HD Unpadded unpad(ByteSpan block, ByteView label_digest) const {
    const ByteSpan seed = block.subspan(1, label_digest.size());
    const ByteSpan data = block.subspan(1 + seed.size());
    apply_mgf1(mgf1_hash, data, seed);
    apply_mgf1(mgf1_hash, seed, data);
    const Separator separator = find_separator(data.subspan(seed.size()), false);
    const Mask valid =
        Mask::zero(block[0] | differences(label_digest, data.data())) & Mask::equal(separator.value, 1);
    return {valid, select(valid, separator.following, 0)};
  }
};

// EME-PKCS1-v1_5 (section 7.2): 0 || 2 || at least eight random bytes other than zero || 0 || message.

inline constexpr std::size_t kPkcs1Overhead = 11;

GC_HD void pad_pkcs1(ByteView message, RandomBytes& random, ByteSpan block) {
  const ByteSpan filler = block.subspan(2, block.size() - message.size() - 3);
  random.fill(filler);
  for (std::size_t i = 0; i < filler.size(); ++i) {
    while (declassify(Mask::zero(filler[i]))) random.fill(filler.subspan(i, 1));
  }
  block[1] = 2;
  copy_to(message, block.last(message.size()).data());
}

GC_HD Unpadded find_pkcs1_message(ByteView block) {
  const Separator separator = find_separator(block.subspan(2), true);
  return {Mask::zero(block[0]) & Mask::equal(block[1], 2) & separator.found &
              ~Mask::less(static_cast<Limb>(block.size() - kPkcs1Overhead), separator.following),
          separator.following};
}

/// Whether the block has that padding around a message of exactly `size` bytes. A random block has it less
/// than once in 2^23.
GC_HD Mask has_pkcs1_padding(ByteView block, std::size_t size) {
  const Unpadded message = find_pkcs1_message(block);
  return message.valid & Mask::equal(message.size, static_cast<Limb>(size));
}

/// Removes that padding with implicit rejection, as OpenSSL 3.2 does: where it is wrong, the message is
/// a pseudorandom one, decided by the private exponent and the ciphertext.
class ImplicitRejection {
 public:
  /// `private_exponent` is big-endian and as long as a block.
  explicit ImplicitRejection(ByteView private_exponent) : key_(digest_of(Hash::sha256, private_exponent)) {}

  GC_HD_NOINLINE Limb unpad(ByteSpan block, ByteView ciphertext) const {
    const Digest key = tag_of(key_.view(), ciphertext);
    const Unpadded message = find_pkcs1_message(block);
    const Byte label[] = {'m', 'e', 's', 's', 'a', 'g', 'e'};
    for (std::size_t start = 0; start < block.size(); start += kPieceBytes) {
      const Digest substitute = piece(key.view(), label, start, block.size());
      for (std::size_t i = start; i < block.size() && i < start + kPieceBytes; ++i)
        block[i] = static_cast<Byte>(select(message.valid, block[i], substitute.bytes[i - start]));
    }
    return select(message.valid, message.size, substitute_size(key.view(), block.size()));
  }

 private:
  static constexpr std::size_t kPieceBytes = 32;

  GC_HD_NOINLINE static Digest tag_of(ByteView key, ByteView message) {
    return Hmac(Hash::sha256, key).update(message).finish();
  }

  /// A stream of `size` bytes is HMAC(counter || label || its length in bits), both numbers in 16 bits.
  GC_HD static Digest piece(ByteView key, ByteView label, std::size_t start, std::size_t size) {
    alignas(4) Byte message[12] = {0, static_cast<Byte>(start / kPieceBytes)};
    Byte* const length = copy_to(label, message + 2);
    length[0] = static_cast<Byte>(8 * size >> 8);
    length[1] = static_cast<Byte>(8 * size);
    return tag_of(key, {message, label.size() + 4});
  }

  /// The last of 128 pseudorandom lengths that a real message could have.
  GC_HD static Limb substitute_size(ByteView key, std::size_t block_size) {
    constexpr std::size_t kCandidateBytes = 256;
    const Byte label[] = {'l', 'e', 'n', 'g', 't', 'h'};
    const auto bound = static_cast<Limb>(block_size - kPkcs1Overhead + 1);
    Limb low_bits = 1;
    while (low_bits < bound) low_bits = 2 * low_bits + 1;
    Limb size = 0;
    for (std::size_t start = 0; start < kCandidateBytes; start += kPieceBytes) {
      const Digest candidates = piece(key, label, start, kCandidateBytes);
      for (std::size_t i = 0; i < kPieceBytes; i += 2) {
        const Limb candidate = (candidates.bytes[i] << 8 | candidates.bytes[i + 1]) & low_bits;
        size = select(Mask::less(candidate, bound), candidate, size);
      }
    }
    return size;
  }

  Digest key_;
};

}  // namespace gpucrypt
