#include "core/families/signatures/bip340/scheme.hpp"

#include <fmt/format.h>

#include "core/families/signatures/bip340/host.hpp"
#include "core/families/signatures/bip340/problems.hpp"
#include "core/families/signatures/message_scheme.hpp"
#include "core/parameters/curves/private_scalars.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

/// The subject's bytes, in `room` if they come from a file.
ByteView whole_message(const Subject& subject, SecretBytes& room) {
  if (subject.kind == Subject::Kind::message) return subject.bytes;
  if (subject.kind == Subject::Kind::digest) {
    throw ItemError(ErrorCode::bad_record,
                    "digest: BIP-340 signs the bytes as they are; give them as the message");
  }
  room = read_up_to(as_text(subject.bytes), kMaxRecordBytes);
  if (room.size() <= kMaxRecordBytes) return room;
  throw ItemError(ErrorCode::limit_exceeded,
                  fmt::format("file: {} is past BIP-340's limit of 16 MiB; give its digest as the message",
                              printable(as_text(subject.bytes))));
}

class Bip340Signer final : public MessageSchemeSigner<Bip340SignProblem> {
 public:
  using MessageSchemeSigner::MessageSchemeSigner;

  void pack(const Subject& subject, const SigningFields& fields, Packer& packer) const override {
    static constexpr std::array<Byte, Bip340SignProblem::kAuxBytes> kZeros{};
    const ByteView aux = fields.aux.value_or(kZeros);
    if (aux.size() != kZeros.size())
      throw ItemError(ErrorCode::bad_length, fmt::format("aux: has {} bytes, but must have 32", aux.size()));
    SecretBytes room;
    const ByteView message = whole_message(subject, room);
    const Bip340SignProblem* problem = class_for(problems_, message);
    if (problem == nullptr) {
      return add_signature(
          packer, [&](ByteSpan signature) { return sign_here(message, fields.private_key, aux, signature); });
    }

    const ByteSpan input = packer.add_item(*problem);
    if (!problem->shared_key()) scalars_.pack(fields.private_key, Bip340SignProblem::key_of(input));
    copy_to(aux, problem->aux_of(input).data());
    problem->put_message(message, input);
  }

 private:
  bool sign_here(ByteView message, ByteView private_key, ByteView aux, ByteSpan signature) const {
    const Bip340SignProblem& problem = problems_.front();
    SecretBytes key(MessageProblem::kKeyBytes, 0);
    if (const auto& shared = problem.shared_key()) {
      key = shared->private_key;
    } else {
      scalars_.pack(private_key, key);
      std::ranges::reverse(key);
    }
    return bip340::MessageSigner(key).sign(message, aux, problem.checked(), signature);
  }

  PrivateScalars scalars_{named_curve(CurveId::secp256k1), MessageProblem::kKeyBytes};
};

class Bip340Verifier final : public MessageSchemeVerifier<Bip340VerifyProblem> {
 public:
  using MessageSchemeVerifier::MessageSchemeVerifier;

  std::string form() const override { return "the 64 bytes of BIP-340"; }

  bool pack(const Subject& subject, ByteView signature, ByteView public_key, Packer& packer) const override {
    if (const auto& shared_key = problems_.front().shared_key()) public_key = bip340::x_of(*shared_key);
    if (public_key.size() != MessageProblem::kKeyBytes) {
      throw ItemError(
          ErrorCode::bad_length,
          fmt::format("public_key: has {} bytes, but BIP-340 takes the 32 of x alone", public_key.size()));
    }
    SecretBytes room;
    const ByteView message = whole_message(subject, room);
    return add(message, signature, public_key, packer, [&] {
      const auto verifier = bip340::MessageVerifier::of(public_key);
      if (!verifier) refuse_public_key("secp256k1");
      return signature.size() == MessageProblem::kSignatureBytes && verifier->verify(message, signature);
    });
  }
};

}  // namespace

std::unique_ptr<Signer> make_bip340_signer(const CurveKey* key, const SchemeOptions& options) {
  return std::make_unique<Bip340Signer>(key, options);
}

std::unique_ptr<Verifier> make_bip340_verifier(const CurveKey* key) {
  return std::make_unique<Bip340Verifier>(key);
}

}  // namespace gpucrypt
