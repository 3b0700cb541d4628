// The side of a rewrap that encrypts. Its ciphertexts are the block's result.
#pragma once

#include "core/families/rewrap/old_keys.hpp"

namespace gpucrypt {

class NewKey {
 public:
  virtual ~NewKey() = default;

  virtual const Key& key() const = 0;
  /// Zero if it varies.
  virtual std::size_t ciphertext_width() const = 0;
  virtual std::vector<const Problem*> problems() const = 0;

  // `longest` is the most bytes that a plaintext of the block can have.

  virtual bool suits_device(const Block& block, std::size_t longest) const = 0;
  /// The device must suit.
  virtual void encrypt(Block& block, const Column& plaintexts) const = 0;
  virtual void encrypt_from_host(Block& block, std::size_t longest,
                                 const hpke::PlaintextSource& plaintext_of) const = 0;
};

/// Reads --to, and the options that start so. Throws a JobError.
std::unique_ptr<NewKey> make_new_key(const Arguments& arguments, const OldKeys& old);

}  // namespace gpucrypt
