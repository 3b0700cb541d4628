// The two directions of RSA encryption, from which its commands are made. All threads may share them.
#pragma once

#include <atomic>
#include <deque>

#include "core/engine/operation.hpp"
#include "core/families/rsa/cipher_settings.hpp"
#include "core/families/rsa/problems.hpp"

namespace gpucrypt {

inline constexpr Field kCiphertextField{
    .slot = 0, .name = "ciphertext", .type = Type::bytes, .role = Field::Role::main, .never_short = true};
inline constexpr ResultField kCiphertextResult{"ciphertext", Type::bytes};

/// That of a job's key.
inline RsaFrame frame_of(Block& block, const RsaProblem& problem) {
  return {repeating(block.put(problem.modulus()))};
}

/// For all of a job's keys, of which each item names its own.
class RsaDecrypter {
 public:
  /// Reads the settings and --expect-length. Needs at least one key. Throws a JobError.
  RsaDecrypter(const Arguments& arguments, CipherSettings settings, std::span<const Key> keys);

  const CipherSettings& settings() const { return settings_; }
  std::optional<std::size_t> expected_length() const { return expected_length_; }
  std::vector<const Problem*> problems() const;
  /// Zero if the keys differ in size.
  std::size_t ciphertext_width() const;
  std::string advice_when_all_fail() const;

  /// The most bytes that a plaintext can have.
  std::size_t room() const;

  /// An item's way is the index of its key.
  void decrypt(Block& block, const Routing& keys, const Column& plaintexts) const;

 private:
  ItemError explain(const RsaProblem& problem, const Fault& fault, std::string_view field) const;

  CipherSettings settings_;
  std::optional<std::size_t> expected_length_;
  std::deque<RsaPrivateProblem> problems_;
  std::vector<ImplicitRejection> rejections_;
  mutable std::atomic<bool> oaep_failed_ = false;
};

}  // namespace gpucrypt
