// The key schedule of HPKE's base mode (RFC 9180, sections 4.1 and 5.1). Constant-time.
//
// Nothing that it expands is longer than a digest, so each step of HKDF is one HMAC.
#pragma once

#include "kernels/cipher/aead.hpp"
#include "kernels/hash/hmac.hpp"

namespace gpucrypt::hpke {

// All strings here start on a limb, and have zeros to the end of their last.

/// How a step's message starts: all that is the same for every item of a suite.
struct Label {
  Limb limbs[24];
  int size;

  GC_HD ByteView view() const {
    return {reinterpret_cast<const Byte*>(limbs), static_cast<std::size_t>(size)};
  }
};

/// Each step writes its result to `digest`.
class Hkdf {
 public:
  GC_HD Hkdf(sha::Kind kind, sha::State& digest) : hmac_(kind), digest_(digest) {}

  /// The salt or the pseudorandom key of the next steps is the first `words` of the digest.
  GC_HD_NOINLINE void take_key(int words) { hmac_.set_key(digest_, words); }

  GC_HD void extract(const Label& label, ByteView material) { step(label, material, false); }
  GC_HD void expand(const Label& label, ByteView context) { step(label, context, true); }

 private:
  GC_HD_NOINLINE void step(const Label& label, ByteView rest, bool has_counter) {
    sha::Stream message = hmac_.begin();
    message.put_bytes(label.limbs, label.size);
    message.put_bytes(reinterpret_cast<const Limb*>(rest.data()), static_cast<int>(rest.size()));
    if (has_counter) message.put(1 << 24, 1);
    hmac_.finish(message, digest_);
  }

  sha::Hmac hmac_;
  sha::State& digest_;
};

struct Schedule {
  sha::Kind kem_hash;
  Limb secret_bytes;       ///< Of what the KEM's arithmetic gives, and of the shared secret.
  Limb kem_context_bytes;  ///< Zero if those are the same.
  Label eae_prk;
  Label shared_secret;

  sha::Kind hash;
  int key_bytes;
  Label secret;
  Label key;  ///< These two run on to the hash of the PSK's name, which is empty.
  Label base_nonce;

  GC_HD AeadKey derive(const Byte* from_kem, const Byte* kem_context, const Byte* info_hash) const {
    const int secret_words = static_cast<int>(secret_bytes) / kLimbBytes;
    sha::State digest{};
    if (kem_context_bytes == 0) {
      for (int i = 0; i < secret_words; ++i)
        digest.words[i] = swap_bytes(load_limb(from_kem + kLimbBytes * i));
    } else {
      Hkdf of_kem(kem_hash, digest);
      of_kem.take_key(0);
      of_kem.extract(eae_prk, {from_kem, secret_bytes});
      of_kem.take_key(sha::digest_words(kem_hash));
      of_kem.expand(shared_secret, {kem_context, kem_context_bytes});
    }

    const ByteView info(info_hash, kLimbBytes * sha::digest_words(hash));
    AeadKey derived{.key_bytes = key_bytes};
    Hkdf hkdf(hash, digest);
    hkdf.take_key(secret_words);
    hkdf.extract(secret, {});
    hkdf.take_key(sha::digest_words(hash));
    hkdf.expand(key, info);
    derived.key = in_memory_order<8>(digest);
    hkdf.expand(base_nonce, info);
    derived.nonce = in_memory_order<3>(digest);
    wipe(digest);
    return derived;
  }

 private:
  template <int N>
  GC_HD static Uint<N> in_memory_order(const sha::State& digest) {
    Uint<N> limbs;
    GC_UNROLL
    for (int i = 0; i < N; ++i) limbs[i] = swap_bytes(digest.words[i]);
    return limbs;
  }
};

}  // namespace gpucrypt::hpke
