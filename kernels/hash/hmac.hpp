// HMAC (RFC 2104) with keys of up to 64 bytes. Keys and messages may be secret.
#pragma once

#include "kernels/hash/sha.hpp"

namespace gpucrypt::sha {

class Hmac {
 public:
  GC_HD explicit Hmac(Kind kind) : kind_(kind) {}

  /// Costs two compressions, which every message under this key then saves.
  GC_HD void set_key(const State& key, int words) {
    absorb_pad(key, words, 0x36363636, inner_);
    absorb_pad(key, words, 0x5C5C5C5C, outer_);
  }
  GC_HD void set_key(const State& digest) { set_key(digest, digest_words(kind_)); }

  /// Put the message into this stream, and then hand it to `finish`.
  GC_HD Stream begin() { return Stream(kind_, work_, inner_); }

  GC_HD void finish(Stream& message, State& tag) {
    tag.assign(kind_, message.finish());
    Stream outer(kind_, work_, outer_);
    outer.put_words(tag.words, digest_words(kind_));
    tag.assign(kind_, outer.finish());
  }

 private:
  GC_HD void absorb_pad(const State& key, int words, Limb pad, State& result) {
    const Kind kind = kind_;
    GC_UNROLL
    for (int i = 0; i < kMaxBlockWords; ++i) {
      if (i < block_words(kind)) work_.block[i] = i < words ? key.words[i % kMaxDigestWords] ^ pad : pad;
    }
    work_.state.start(kind);
    work_.compress(kind);
    result.assign(kind, work_.state);
  }

  Kind kind_;
  State inner_;
  State outer_;
  Workspace work_;
};

}  // namespace gpucrypt::sha
