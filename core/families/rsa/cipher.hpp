// The two directions of RSA encryption, from which its commands are made. All threads may share them.
#pragma once

#include <atomic>
#include <deque>
#include <unordered_map>

#include "core/engine/operation.hpp"
#include "core/families/rsa/cipher_settings.hpp"
#include "core/families/rsa/problems.hpp"

namespace gpucrypt {

inline constexpr Field kCiphertextField{
    .slot = 0, .name = "ciphertext", .type = Type::bytes, .role = Field::Role::main, .never_short = true};
inline constexpr ResultField kCiphertextResult{"ciphertext", Type::bytes};

/// For one key.
class RsaEncrypter {
 public:
  /// `settings` must outlive it, and fit the key.
  RsaEncrypter(const Key& key, const CipherSettings& settings)
      : settings_(settings), problem_(key.rsa_public()) {}

  const RsaProblem& problem() const { return problem_; }
  /// The most bytes that a message may have. Without padding it has exactly as many.
  std::size_t room() const { return problem_.modulus_bytes() - settings_.overhead(); }

  /// Needs a message that fits and, without padding, is below the modulus.
  void pack(ByteView message, ByteView label_digest, Packer& packer) const;
  static ByteView ciphertext_of(const Outcome& outcome);

 private:
  const CipherSettings& settings_;
  RsaPublicProblem problem_;
};

/// For all of a job's keys, of which each item names its own.
class RsaDecrypter {
 public:
  /// Reads --key, the settings and --expect-length. Throws a JobError.
  explicit RsaDecrypter(const Arguments& arguments);

  const CipherSettings& settings() const { return settings_; }
  std::optional<std::size_t> expected_length() const { return expected_length_; }
  const KeyRing& keys() const { return keys_; }
  std::vector<const Problem*> problems() const;
  /// Zero if the keys differ in size.
  std::size_t ciphertext_width() const;
  std::string advice_when_all_fail() const;

  // These throw an ItemError.

  /// Starts the item's note, to which the caller may add.
  void pack(const Item& item, Packer& packer) const;
  /// Removes the padding in place, and returns the plaintext.
  ByteView open(const Outcome& outcome) const;

 private:
  CipherSettings settings_;
  std::optional<std::size_t> expected_length_;
  KeyRing keys_;
  std::deque<RsaPrivateProblem> problems_;
  std::unordered_map<const Problem*, ImplicitRejection> rejections_;
  mutable std::atomic<bool> oaep_failed_ = false;
};

/// Throws an ItemError that starts with `field`, unless `octets` are below the modulus.
void require_below_modulus(ByteView modulus, ByteView octets, const Field& field);

}  // namespace gpucrypt
