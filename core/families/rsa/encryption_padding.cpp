#include "core/families/rsa/encryption_padding.hpp"

#include <algorithm>
#include <bit>

#include "core/parameters/keys/rsa_key.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt {
namespace {

Mask same_bytes(ByteView a, ByteView b) {
  Limb differences = 0;
  for (std::size_t i = 0; i < a.size(); ++i) differences |= a[i] ^ b[i];
  return Mask::zero(differences);
}

struct Separator {
  Mask found;
  Limb value;
  Limb following;  ///< How many bytes come after it.
};

/// The first byte for which `is_separator` holds. Looks at every byte.
template <class Predicate>
Separator find_separator(ByteView bytes, Predicate is_separator) {
  Separator first{Mask::from_bit(0), 0, 0};
  for (std::size_t i = bytes.size(); i-- > 0;) {
    const Mask here = is_separator(bytes[i]);
    first = {first.found | here, select(here, bytes[i], first.value),
             select(here, bytes.size() - 1 - i, first.following)};
  }
  return first;
}

struct Pkcs1Message {
  Mask valid;
  Limb size;
};

Pkcs1Message find_pkcs1_message(ByteView block) {
  const Separator separator = find_separator(block.subspan(2), Mask::zero);
  return {Mask::zero(block[0]) & Mask::equal(block[1], 2) & separator.found &
              ~Mask::less(block.size() - kPkcs1Overhead, separator.following),
          separator.following};
}

/// Fills `bytes` with HMAC(key, counter || label || length in bits) for counters from 0, both in 16 bits.
void expand(const Hmac& keyed, std::string_view label, ByteSpan bytes) {
  const std::size_t bits = 8 * bytes.size();
  const Byte length[] = {static_cast<Byte>(bits >> 8), static_cast<Byte>(bits)};
  for (Byte counter[2] = {}; !bytes.empty(); ++counter[1]) {
    const Digest piece = Hmac(keyed).update(counter).update(as_bytes(label)).update(length).finish();
    const std::size_t count = std::min(piece.size, bytes.size());
    std::copy_n(piece.bytes.begin(), count, bytes.begin());
    bytes = bytes.subspan(count);
  }
}

/// The last of 128 pseudorandom lengths that a real message could have.
Limb substitute_size(const Hmac& keyed, std::size_t block_size) {
  std::array<Byte, 256> candidates;
  expand(keyed, "length", candidates);
  const Limb bound = block_size - kPkcs1Overhead + 1;
  const Limb low_bits = (Limb{1} << std::bit_width(bound)) - 1;
  Limb size = 0;
  for (std::size_t i = 0; i < candidates.size(); i += 2) {
    const Limb candidate = (candidates[i] << 8 | candidates[i + 1]) & low_bits;
    size = select(Mask::less(candidate, bound), candidate, size);
  }
  explicit_bzero(candidates.data(), candidates.size());
  return size;
}

}  // namespace

// block = 0 || seed || data, where data = label digest || zeros || 1 || message.
void Oaep::pad(ByteView message, ByteView label_digest, ByteSpan block) const {
  const ByteSpan seed = block.subspan(1, label_digest.size());
  const ByteSpan data = block.subspan(1 + seed.size());
  std::ranges::fill(block, 0);
  openssl::fill_random(seed);
  copy_to(label_digest, data.data());
  data[data.size() - message.size() - 1] = 1;
  copy_to(message, data.last(message.size()).data());
  apply_mgf1(mgf1_hash, seed, data);
  apply_mgf1(mgf1_hash, data, seed);
}

Oaep::Opened Oaep::unpad(ByteSpan block, ByteView label_digest) const {
  const ByteSpan seed = block.subspan(1, label_digest.size());
  const ByteSpan data = block.subspan(1 + seed.size());
  apply_mgf1(mgf1_hash, data, seed);
  apply_mgf1(mgf1_hash, seed, data);
  const Separator separator =
      find_separator(data.subspan(seed.size()), [](Byte b) { return ~Mask::zero(b); });
  const Mask valid = Mask::zero(block[0]) & same_bytes(label_digest, data) & Mask::equal(separator.value, 1);
  return {valid, select(valid, separator.following, 0)};
}

// block = 0 || 2 || at least eight random bytes other than zero || 0 || message.
void pad_pkcs1(ByteView message, ByteSpan block) {
  const ByteSpan filler = block.subspan(2, block.size() - message.size() - 3);
  openssl::fill_random(filler);
  for (Byte& byte : filler) {
    while (byte == 0) openssl::fill_random({&byte, 1});
  }
  block[0] = 0;
  block[1] = 2;
  block[2 + filler.size()] = 0;
  copy_to(message, block.last(message.size()).data());
}

Mask has_pkcs1_padding(ByteView block, std::size_t size) {
  const Pkcs1Message message = find_pkcs1_message(block);
  return message.valid & Mask::equal(message.size, size);
}

ImplicitRejection::ImplicitRejection(ByteView private_exponent)
    : derive_key_(Hash::sha256, digest_of(Hash::sha256, private_exponent).view()) {}

Limb ImplicitRejection::unpad(ByteSpan block, ByteView ciphertext) const {
  const Hmac keyed(Hash::sha256, Hmac(derive_key_).update(ciphertext).finish().view());
  std::array<Byte, kMaxRsaBits / 8> substitute;
  expand(keyed, "message", ByteSpan(substitute).first(block.size()));

  const auto [valid, size] = find_pkcs1_message(block);
  for (std::size_t i = 0; i < block.size(); ++i) block[i] = select(valid, block[i], substitute[i]);
  explicit_bzero(substitute.data(), block.size());
  return select(valid, size, substitute_size(keyed, block.size()));
}

}  // namespace gpucrypt
