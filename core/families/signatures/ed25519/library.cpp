#include "core/families/signatures/ed25519/library.hpp"

#include "core/engine/library_row.hpp"
#include "core/families/signatures/ed25519/check.hpp"
#include "core/families/signatures/ed25519/host.hpp"
#include "kernels/signature/verdict.hpp"

namespace gpucrypt {
namespace {

class Ed25519SignRoutine final : public ItemRoutine {
 public:
  explicit Ed25519SignRoutine(const Ed25519SignProblem& problem) : problem_(problem) {
    if (const auto& key = problem.shared_key()) signer_.emplace(*key);
  }

  Status run(ByteView input, ByteSpan output) override {
    if (!problem_.shared_key()) {
      const ByteView seed = Ed25519SignProblem::key_of(input);
      signer_.emplace(CurveKey{CurveId::ed25519, {}, {seed.begin(), seed.end()}});
    }
    signer_->sign(problem_.message_of(input), output);
    return Status::ok;
  }

 private:
  const Ed25519SignProblem& problem_;
  std::optional<ed25519::MessageSigner> signer_;
};

class Ed25519VerifyRoutine final : public ItemRoutine {
 public:
  explicit Ed25519VerifyRoutine(const Ed25519VerifyProblem& problem) : problem_(problem) {
    if (const auto& key = problem.shared_key()) shared_.emplace(key->public_key);
  }

  Status run(ByteView input, ByteSpan output) override {
    if (shared_) return judge(*shared_, input, output);
    const ByteView key = Ed25519VerifyProblem::key_of(input);
    if (!ed25519::decode(key)) return kBadPublicKey;
    ed25519::MessageVerifier verifier(key);
    return judge(verifier, input, output);
  }

 private:
  Status judge(ed25519::MessageVerifier& verifier, ByteView input, ByteSpan output) const {
    output[0] =
        verifier.verify(problem_.message_of(input), input.first(MessageProblem::kSignatureBytes)) ? 1 : 0;
    return Status::ok;
  }

  const Ed25519VerifyProblem& problem_;
  std::optional<ed25519::MessageVerifier> shared_;
};

std::unique_ptr<Routine> make_openssl_signing(const Ed25519SignProblem& problem) {
  return ed25519::with_check(problem, std::make_unique<Ed25519SignRoutine>(problem));
}

}  // namespace

void add_openssl_ed25519_rows(std::vector<Kernel>& rows) {
  using enum LibraryTiming;
  rows.push_back(library_row(Arith::openssl, "Ed25519", constant, make_openssl_signing));
  rows.push_back(library_row(Arith::openssl, "Ed25519", variable,
                             make_routine_of<Ed25519VerifyRoutine, Ed25519VerifyProblem>));
}

}  // namespace gpucrypt
