// The check of the Ed25519 signatures that the host has made. It derives the nonce r again, and needs
//
//     S = r + k a          R + A = (r + a) B
//
// for the challenge k, the private scalar a and the public key A. Together they say that the signature
// verifies. The scalar r + a is not one of signing, so a damaged table does not repeat its fault.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/signatures/ed25519/problems.hpp"
#include "core/plumbing/support/hash.hpp"

namespace gpucrypt::ed25519 {

class SignatureCheck {
 public:
  /// Derives the public key if that is empty.
  explicit SignatureCheck(ByteView seed, ByteView public_key = {});

  bool passes(ByteView message, ByteView signature) const;
  /// The same for a message that the caller has hashed anew, for r and for k.
  bool passes(const Digest& nonce, const Digest& challenge, ByteView signature) const;

 private:
  Digest expanded_;
  std::array<Byte, MessageProblem::kKeyBytes> public_key_{};
};

/// Signs as `signer` does. If the problem is checked, a wrong signature gets the status `check_failed`.
std::unique_ptr<Routine> with_check(const Ed25519SignProblem& problem, std::unique_ptr<ItemRoutine> signer);

}  // namespace gpucrypt::ed25519
