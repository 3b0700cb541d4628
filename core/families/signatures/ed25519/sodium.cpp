#include "core/families/signatures/ed25519/sodium.hpp"

#include <sodium.h>

#include "core/engine/library_row.hpp"
#include "core/families/signatures/ed25519/check.hpp"
#include "core/families/signatures/ed25519/host.hpp"
#include "core/families/signatures/ed25519/problems.hpp"
#include "kernels/signature/verdict.hpp"

namespace gpucrypt {
namespace {

bool sodium_accepts(ByteView signature, ByteView message, ByteView key) {
  return crypto_sign_ed25519_verify_detached(signature.data(), message.data(), message.size(), key.data()) ==
         0;
}

/// Some versions of libsodium multiply the equation by the cofactor, and so take signatures that OpenSSL does
/// not. This is one: under the key B, R is B plus the point of order 2, and S is 1 + k.
bool sodium_ignores_small_orders() {
  const Curve& curve = named_curve(CurveId::ed25519);
  const SecretBytes key = ed25519::encode(curve.generator);
  SecretBytes signature =
      ed25519::encode(AffinePoint{curve.p - curve.generator.x, curve.p - curve.generator.y});
  const Digest k = Hasher(Hash::sha512).update(signature).update(key).finish();
  to_little_endian((1 + from_little_endian(k.view())) % curve.order, extend(signature, key.size()));
  return sodium_accepts(signature, as_bytes(""), key);
}

class SodiumSigner final : public ItemRoutine {
 public:
  explicit SodiumSigner(const Ed25519SignProblem& problem) : problem_(problem) {
    if (const auto& key = problem.shared_key()) use_seed(key->private_key);
  }

  Status run(ByteView input, ByteSpan output) override {
    if (!problem_.shared_key()) use_seed(Ed25519SignProblem::key_of(input));
    const ByteView message = problem_.message_of(input);
    crypto_sign_ed25519_detached(output.data(), nullptr, message.data(), message.size(), key_pair_.data());
    return Status::ok;
  }

 private:
  void use_seed(ByteView seed) {
    std::array<Byte, crypto_sign_ed25519_PUBLICKEYBYTES> public_key;
    crypto_sign_ed25519_seed_keypair(public_key.data(), key_pair_.data(), seed.data());
  }

  const Ed25519SignProblem& problem_;
  SecretBytes key_pair_ = SecretBytes(crypto_sign_ed25519_SECRETKEYBYTES);
};

std::unique_ptr<Routine> make_sodium_signing(const Ed25519SignProblem& problem) {
  return ed25519::with_check(problem, std::make_unique<SodiumSigner>(problem));
}

/// The library refuses a key or an R of small order without trying the equation, so those go to the judge.
class SodiumVerifier final : public ItemRoutine {
 public:
  explicit SodiumVerifier(const Ed25519VerifyProblem& problem) : problem_(problem) {}

  Status run(ByteView input, ByteSpan output) override {
    const std::optional<CurveKey>& shared = problem_.shared_key();
    const ByteView key = shared ? ByteView(shared->public_key) : Ed25519VerifyProblem::key_of(input);
    output[0] = sodium_accepts(input, problem_.message_of(input), key) ? 1 : 0;
    if (output[0] == 1) return Status::ok;
    if (ed25519::has_small_order(key) || ed25519::has_small_order(input.first(key.size()))) return kDeclined;
    return shared || ed25519::decode(key) ? Status::ok : kBadPublicKey;
  }

 private:
  const Ed25519VerifyProblem& problem_;
};

}  // namespace

void add_sodium_ed25519_rows(std::vector<Kernel>& rows) {
  using enum LibraryTiming;
  rows.push_back(library_row(Arith::libsodium, "Ed25519", constant, make_sodium_signing));
  rows.push_back(library_row<Ed25519VerifyProblem>(
      Arith::libsodium, "Ed25519", variable, make_routine_of<SodiumVerifier, Ed25519VerifyProblem>,
      [](const Ed25519VerifyProblem& /*any*/) {
        static const bool agrees = !sodium_ignores_small_orders();
        return agrees;
      }));
}

}  // namespace gpucrypt
