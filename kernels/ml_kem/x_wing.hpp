// The hashes with which X-Wing joins ML-KEM-768 and X25519 (draft-connolly-cfrg-xwing-kem, section 5). Its
// public key, its ciphertext and its randomness are each ML-KEM's and then 32 bytes for X25519.
// Constant-time.
#pragma once

#include "kernels/ml_kem/layout.hpp"

namespace gpucrypt::x_wing {

inline constexpr ml_kem::Parameters kLattice{3};
/// Of a private key, and of anything of X25519's.
inline constexpr std::size_t kBytes = 32;

/// Makes ML-KEM's seed of 64 bytes and X25519's private key.
GC_HD void expand_private_key(ByteView key, Byte* seed, Byte* scalar) {
  const sha3::Shake256 stream(static_cast<int>(kBytes), [&](int i) { return sha3::lane_at(key, 8 * i); });
  auto limbs = stream.limbs<24>();
  const ByteView both(reinterpret_cast<const Byte*>(&limbs), sizeof limbs);
  copy_to(both.first(2 * kBytes), seed);
  copy_to(both.last(kBytes), scalar);
  wipe(limbs);
}

/// The shared secret, from those of both halves and from X25519's parts of the ciphertext and the public key.
GC_HD ml_kem::Seed combine(ByteView of_lattice, ByteView of_curve, ByteView ciphertext, ByteView public_key) {
  constexpr sha3::Lane kLabel = 0x5C5E2F2F2E5C;  // The characters \.//^\ from the lowest byte up.
  const ByteView parts[] = {of_lattice, of_curve, ciphertext, public_key};
  const auto lane = [&](int i) { return i < 16 ? sha3::lane_at(parts[i / 4], i % 4 * 8) : kLabel; };
  return sha3::Sha256(static_cast<int>(4 * kBytes + 6), lane).limbs<ml_kem::Seed::kLimbs>();
}

}  // namespace gpucrypt::x_wing
