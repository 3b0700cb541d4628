// Seals the messages of a block.
#pragma once

#include "core/families/hpke/cipher.hpp"
#include "core/plumbing/support/limits.hpp"

namespace gpucrypt::hpke {

/// Its ciphertexts are the block's first result.
class Sealer : public Cipher {
 public:
  /// So that a ciphertext can be read again as a record, in any encoding.
  static constexpr std::size_t kMostPlaintextBytes = kMaxRecordBytes / 4;

  Sealer(Recipients recipients, Settings settings)
      : Cipher(std::move(recipients), std::move(settings), AeadDirection::seal) {}

  /// An item has one of `plaintexts` and `texts`, of up to `longest` bytes, for which the device must suit.
  /// `size_of` may tell each item's, to save memory.
  void seal(Block& block, const Routing& routing, const Column& plaintexts, const Column& texts,
            std::size_t longest, const std::function<std::size_t(std::size_t item)>& size_of = {}) const;
  void seal_on_host(Block& block, const Routing& routing, std::size_t longest,
                    const PlaintextSource& plaintext_of) const;

 private:
  std::size_t room_for(std::size_t longest) const;
};

}  // namespace gpucrypt::hpke
