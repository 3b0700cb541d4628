#include "core/families/signatures/bip340/library.hpp"

#include "core/engine/library_row.hpp"
#include "core/families/signatures/bip340/host.hpp"
#include "core/families/signatures/bip340/problems.hpp"
#include "kernels/signature/verdict.hpp"

namespace gpucrypt {
namespace {

class Bip340Signing final : public ItemRoutine {
 public:
  explicit Bip340Signing(const Bip340SignProblem& problem) : problem_(problem) {
    if (const auto& key = problem.shared_key()) signer_.emplace(key->private_key);
  }

  Status run(ByteView input, ByteSpan output) override {
    if (!problem_.shared_key()) {
      copy_reversed(Bip340SignProblem::key_of(input), key_.data());
      signer_.emplace(key_);
    }
    const bool made =
        signer_->sign(problem_.message_of(input), problem_.aux_of(input), problem_.checked(), output);
    return made ? Status::ok : Status::check_failed;
  }

 private:
  const Bip340SignProblem& problem_;
  SecretBytes key_ = SecretBytes(MessageProblem::kKeyBytes);
  std::optional<bip340::MessageSigner> signer_;
};

class Bip340Verifying final : public ItemRoutine {
 public:
  explicit Bip340Verifying(const Bip340VerifyProblem& problem) : problem_(problem) {
    if (const auto& key = problem.shared_key()) verifier_ = bip340::MessageVerifier::of(bip340::x_of(*key));
  }

  Status run(ByteView input, ByteSpan output) override {
    if (!problem_.shared_key()) verifier_ = bip340::MessageVerifier::of(Bip340VerifyProblem::key_of(input));
    if (!verifier_) return kBadPublicKey;
    output[0] =
        verifier_->verify(problem_.message_of(input), input.first(MessageProblem::kSignatureBytes)) ? 1 : 0;
    return Status::ok;
  }

 private:
  const Bip340VerifyProblem& problem_;
  std::optional<bip340::MessageVerifier> verifier_;
};

}  // namespace

void add_libsecp256k1_bip340_rows(std::vector<Kernel>& rows) {
  using enum LibraryTiming;
  rows.push_back(library_row(Arith::libsecp256k1, "secp256k1", constant,
                             make_routine_of<Bip340Signing, Bip340SignProblem>));
  rows.push_back(library_row(Arith::libsecp256k1, "secp256k1", variable,
                             make_routine_of<Bip340Verifying, Bip340VerifyProblem>));
}

}  // namespace gpucrypt
