#include "core/families/signatures/ed25519/scheme.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/families/signatures/ed25519/check.hpp"
#include "core/families/signatures/ed25519/host.hpp"
#include "core/families/signatures/ed25519/problems.hpp"
#include "core/families/signatures/message_scheme.hpp"
#include "core/plumbing/files/file.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

/// The subject's bytes, in `room` if they come from a file. Empty for a large file, which is to be streamed.
std::optional<ByteView> message_of(const Subject& subject, SecretBytes& room) {
  if (subject.kind == Subject::Kind::message) return subject.bytes;
  if (subject.kind == Subject::Kind::digest) {
    throw ItemError(ErrorCode::bad_record,
                    "digest: Ed25519 signs the message itself; give message, text or file");
  }
  const std::string path(as_text(subject.bytes));
  const std::optional<struct stat> status = status_of(path);
  if (status && S_ISREG(status->st_mode) && status->st_size > off_t{kMebibyte}) return std::nullopt;
  room = read_up_to(path, kMaxRecordBytes);
  if (room.size() <= kMaxRecordBytes) return room;
  throw ItemError(
      ErrorCode::limit_exceeded,
      fmt::format("file: {} is not a regular file, so the limit for Ed25519 is 16 MiB", printable(path)));
}

class Ed25519Signer final : public MessageSchemeSigner<Ed25519SignProblem> {
 public:
  using MessageSchemeSigner::MessageSchemeSigner;

  void pack(const Subject& subject, const SigningFields& fields, Packer& packer) const override {
    const std::optional<CurveKey>& shared_key = problems_.front().shared_key();
    const ByteView seed = fields.private_key;
    if (!shared_key && seed.size() != MessageProblem::kKeyBytes) {
      throw ItemError(ErrorCode::bad_length,
                      fmt::format("private: has {} bytes, but an Ed25519 seed has 32", seed.size()));
    }
    SecretBytes room;
    const std::optional<ByteView> message = message_of(subject, room);
    if (const auto* problem = class_for(problems_, message)) {
      const ByteSpan input = packer.add_item(*problem);
      if (!shared_key) copy_to(seed, Ed25519SignProblem::key_of(input).data());
      return problem->put_message(*message, input);
    }
    const CurveKey key = shared_key ? *shared_key : make_curve_key(named_curve(CurveId::ed25519), {}, seed);
    const bool checked = problems_.front().checked();
    add_signature(packer, [&](ByteSpan signature) {
      if (!message) return ed25519::sign_file(key, as_text(subject.bytes), checked, signature);
      ed25519::MessageSigner(key).sign(*message, signature);
      return !checked || ed25519::SignatureCheck(key.private_key, key.public_key).passes(*message, signature);
    });
  }
};

class Ed25519Verifier final : public MessageSchemeVerifier<Ed25519VerifyProblem> {
 public:
  using MessageSchemeVerifier::MessageSchemeVerifier;

  std::string form() const override { return "the 64 bytes of Ed25519"; }

  bool pack(const Subject& subject, ByteView signature, ByteView public_key, Packer& packer) const override {
    const std::optional<CurveKey>& shared_key = problems_.front().shared_key();
    if (shared_key) public_key = shared_key->public_key;
    if (public_key.size() != MessageProblem::kKeyBytes) {
      throw ItemError(ErrorCode::bad_length,
                      fmt::format("public_key: has {} bytes, but an Ed25519 key has 32", public_key.size()));
    }
    if (ed25519::has_small_order(public_key))
      throw ItemError(ErrorCode::bad_point, "public_key: has small order, so anybody can sign for it");
    SecretBytes room;
    const std::optional<ByteView> message = message_of(subject, room);
    return add(message, signature, public_key, packer,
               [&] { return verify_here(subject, message, signature, public_key); });
  }

 private:
  static bool verify_here(const Subject& subject, const std::optional<ByteView>& message, ByteView signature,
                          ByteView public_key) {
    if (!ed25519::decode(public_key)) refuse_public_key("Ed25519");
    if (signature.size() != MessageProblem::kSignatureBytes) return false;
    if (message) return ed25519::MessageVerifier(public_key).verify(*message, signature);
    return ed25519::verify_file(public_key, as_text(subject.bytes), signature);
  }
};

}  // namespace

std::unique_ptr<Signer> make_ed25519_signer(const CurveKey* key, const SchemeOptions& options) {
  return std::make_unique<Ed25519Signer>(key, options);
}

std::unique_ptr<Verifier> make_ed25519_verifier(const CurveKey* key) {
  return std::make_unique<Ed25519Verifier>(key);
}

}  // namespace gpucrypt
