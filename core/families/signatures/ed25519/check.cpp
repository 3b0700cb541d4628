#include "core/families/signatures/ed25519/check.hpp"

#include <sodium.h>

#include <tuple>

#include "core/families/signatures/ed25519/host.hpp"

namespace gpucrypt::ed25519 {
namespace {

class CheckedSigning final : public ItemRoutine {
 public:
  CheckedSigning(const Ed25519SignProblem& problem, std::unique_ptr<ItemRoutine> signer)
      : problem_(problem), signer_(std::move(signer)) {
    if (const auto& key = problem.shared_key()) shared_.emplace(key->private_key, key->public_key);
  }

  Status run(ByteView input, ByteSpan output) override {
    if (const Status status = signer_->run(input, output); status != Status::ok) return status;
    const SignatureCheck check = shared_ ? *shared_ : SignatureCheck(Ed25519SignProblem::key_of(input));
    return check.passes(problem_.message_of(input), output) ? Status::ok : Status::check_failed;
  }

 private:
  const Ed25519SignProblem& problem_;
  std::unique_ptr<ItemRoutine> signer_;
  std::optional<SignatureCheck> shared_;
};

}  // namespace

// A product that libsodium refuses is the identity, under which no signature passes.
SignatureCheck::SignatureCheck(ByteView seed, ByteView public_key) : expanded_(expand(seed)) {
  copy_to(public_key, public_key_.data());
  if (public_key.empty())
    std::ignore = crypto_scalarmult_ed25519_base_noclamp(public_key_.data(), expanded_.bytes.data());
}

bool SignatureCheck::passes(ByteView message, ByteView signature) const {
  return passes(nonce_hasher(expanded_).update(message).finish(),
                challenge_hasher(signature, public_key_).update(message).finish(), signature);
}

bool SignatureCheck::passes(const Digest& nonce, const Digest& challenge, ByteView signature) const {
  const SecretBytes r = reduced(nonce);
  SecretBytes scalar(MessageProblem::kKeyBytes);
  put_response(r, challenge, expanded_, scalar);
  if (sodium_memcmp(scalar.data(), signature.last(scalar.size()).data(), scalar.size()) != 0) return false;

  crypto_core_ed25519_scalar_add(scalar.data(), r.data(), expanded_.bytes.data());
  std::array<Byte, crypto_core_ed25519_BYTES> sum, product;
  return crypto_core_ed25519_add(sum.data(), signature.data(), public_key_.data()) == 0 &&
         crypto_scalarmult_ed25519_base_noclamp(product.data(), scalar.data()) == 0 && sum == product;
}

std::unique_ptr<Routine> with_check(const Ed25519SignProblem& problem, std::unique_ptr<ItemRoutine> signer) {
  if (!problem.checked()) return signer;
  return std::make_unique<CheckedSigning>(problem, std::move(signer));
}

}  // namespace gpucrypt::ed25519
