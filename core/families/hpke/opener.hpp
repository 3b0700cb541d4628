// Opens the ciphertexts of a block. No plaintext is given before its tag is checked.
#pragma once

#include "core/families/hpke/cipher.hpp"

namespace gpucrypt::hpke {

class Opener : public Cipher {
 public:
  /// `ciphertexts` must outlast it.
  Opener(Recipients recipients, Settings settings, const Field& ciphertexts,
         std::optional<std::size_t> expected_length);

  /// By key. It refuses each ciphertext that is too short for its KEM.
  Routing route(Block& block) const;
  /// The most bytes that a plaintext of the block can have.
  std::size_t longest(const Block& block) const;

  static std::string advice_when_all_fail() {
    return "every record failed. Under the right key, the usual causes of decryption_failed are another "
           "cipher "
           "(--aead aes-128-gcm), another --kdf, and the sender's info or aad";
  }

  /// The device must suit.
  void open(Block& block, const Routing& routing, const Column& plaintexts) const;
  /// `routing` must outlast what it returns.
  PlaintextSource open_on_host(Block& block, const Routing& routing) const;

 private:
  const Field& ciphertexts_;
  std::optional<std::size_t> expected_length_;
};

}  // namespace gpucrypt::hpke
