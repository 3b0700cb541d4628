// HPKE's algorithms by their names and numbers (RFC 9180, section 7, and draft-ietf-hpke-pq).
#pragma once

#include <array>
#include <string>

#include "core/plumbing/support/hash.hpp"
#include "kernels/codecs/hpke.hpp"

namespace gpucrypt::hpke {

struct KemType {
  std::string_view name;  ///< That of its keys.
  std::uint16_t id;
  std::size_t enc_bytes;
  std::size_t secret_bytes = 32;
  bool is_dh = false;
  Hash dh_hash = Hash::sha256;

  /// On a curve, `enc` is a public key too.
  std::size_t context_bytes() const { return is_dh ? 2 * enc_bytes : 0; }
  std::size_t material_bytes() const { return secret_bytes + context_bytes(); }
  /// By how much a ciphertext is longer than its plaintext.
  std::size_t overhead() const { return enc_bytes + kAeadTagBytes; }
};

inline constexpr auto kKems = std::to_array<KemType>({{"X25519", 0x20, 32, 32, true},
                                                      {"P-256", 0x10, 65, 32, true},
                                                      {"P-384", 0x11, 97, 48, true, Hash::sha384},
                                                      {"ML-KEM-768", 0x41, 1088},
                                                      {"ML-KEM-1024", 0x42, 1568},
                                                      {"MLKEM768-X25519", 0x647A, 1120}});

/// By the name that `Key::type` gives. Null if HPKE takes no such keys here.
const KemType* find_kem(std::string_view key_type);

struct Kdf {
  std::string_view name;
  std::uint16_t id;
  Hash hash;
};

inline constexpr auto kKdfs = std::to_array<Kdf>(
    {{"hkdf-sha256", 1, Hash::sha256}, {"hkdf-sha384", 2, Hash::sha384}, {"hkdf-sha512", 3, Hash::sha512}});

struct Aead {
  std::string_view name;  ///< OpenSSL's too.
  std::uint16_t id;
  int key_bytes;
  bool is_aes;
};

inline constexpr auto kAeads = std::to_array<Aead>(
    {{"aes-256-gcm", 2, 32, true}, {"aes-128-gcm", 1, 16, true}, {"chacha20-poly1305", 3, 32, false}});

struct Suite {
  KemType kem;
  Kdf kdf;
  Aead aead;

  Schedule schedule() const;
  Binding binding(ByteView usual_info) const;
};

}  // namespace gpucrypt::hpke
