// What the callers of libsecp256k1 share: its context for secrets, and its form of a point.
#pragma once

#include <secp256k1.h>

#include <array>

#include "core/parameters/curves/point_bytes.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt::libsecp256k1 {

inline constexpr std::size_t kWidth = 32;

using Sec1 = std::array<Byte, 1 + 2 * kWidth>;

/// For any number of threads, and never destroyed. It blinds multiplications of the generator.
inline const secp256k1_context* signing_context() {
  static const secp256k1_context* const context = [] {
    secp256k1_context* made = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
    SecretBytes seed(32);
    openssl::fill_random(seed);
    if (secp256k1_context_randomize(made, seed.data()) != 1) throw JobError("libsecp256k1 could not start");
    return made;
  }();
  return context;
}

/// Takes a point as `PointBytes` packs it. False unless it is on the curve.
inline bool parse_point(ByteView packed, secp256k1_pubkey& point) {
  const PointTag tag{packed[2 * kWidth]};
  Sec1 sec1 = {SECP256K1_TAG_PUBKEY_UNCOMPRESSED};
  if (tag != PointTag::whole)
    sec1[0] = tag == PointTag::compressed_odd ? SECP256K1_TAG_PUBKEY_ODD : SECP256K1_TAG_PUBKEY_EVEN;
  copy_reversed(packed.first(kWidth), &sec1[1]);
  copy_reversed(packed.subspan(kWidth, kWidth), &sec1[1 + kWidth]);
  return secp256k1_ec_pubkey_parse(secp256k1_context_static, &point, sec1.data(),
                                   tag == PointTag::whole ? sec1.size() : 1 + kWidth) == 1;
}

inline Sec1 uncompressed(const secp256k1_pubkey& point) {
  Sec1 sec1;
  std::size_t size = sec1.size();
  secp256k1_ec_pubkey_serialize(secp256k1_context_static, sec1.data(), &size, &point,
                                SECP256K1_EC_UNCOMPRESSED);
  return sec1;
}

}  // namespace gpucrypt::libsecp256k1
