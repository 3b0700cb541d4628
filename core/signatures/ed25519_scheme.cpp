#include "core/signatures/ed25519_scheme.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "core/files/file.hpp"
#include "core/signatures/ed25519_host.hpp"
#include "core/signatures/ed25519_problems.hpp"
#include "core/support/limits.hpp"
#include "core/text/escaping.hpp"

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

/// The smallest size class that holds the message, or null.
template <class SizeClass>
const SizeClass* class_for(const std::deque<SizeClass>& classes, const std::optional<ByteView>& message) {
  for (const SizeClass& size_class : classes) {
    if (message && message->size() <= size_class.capacity()) return &size_class;
  }
  return nullptr;
}

/// A record without an item has its signature as its note.
class Ed25519Signer final : public Signer {
 public:
  Ed25519Signer(const CurveKey& key, const SchemeOptions& options) {
    for (const std::size_t capacity : Ed25519Problem::kCapacities)
      problems_.emplace_back(key, capacity, options.check);
  }

  const Problem& typical_problem() const override { return problems_.front(); }
  std::size_t width() const override { return Ed25519Problem::kSignatureBytes; }

  void pack(const Subject& subject, Packer& packer) const override {
    SecretBytes room;
    const std::optional<ByteView> message = message_of(subject, room);
    if (const auto* problem = class_for(problems_, message)) {
      return problem->put_message(*message, packer.add_item(*problem));
    }
    std::array<Byte, Ed25519Problem::kSignatureBytes> signature;
    if (message) {
      ed25519::MessageSigner(problems_.front().key()).sign(*message, signature);
    } else {
      ed25519::sign_file(problems_.front().key(), as_text(subject.bytes), signature);
    }
    packer.add_note(signature);
    packer.count_as_computed(problems_.front());
  }

  void finish(const Outcome& outcome, Buffer& signature) const override {
    signature.append(outcome.problem != nullptr ? ByteView(outcome.output) : outcome.note);
  }

 private:
  std::deque<Ed25519SignProblem> problems_;
};

/// A record without an item has its verdict as its note.
class Ed25519Verifier final : public Verifier {
 public:
  explicit Ed25519Verifier(const std::optional<CurveKey>& key) {
    for (const std::size_t capacity : Ed25519Problem::kCapacities) problems_.emplace_back(key, capacity);
  }

  const Problem& typical_problem() const override { return problems_.front(); }

  void pack(const Subject& subject, ByteView signature, ByteView public_key, Packer& packer) const override {
    const std::optional<CurveKey>& shared_key = problems_.front().shared_key();
    if (shared_key) public_key = shared_key->public_key;
    if (public_key.size() != Ed25519Problem::kKeyBytes) {
      throw ItemError(ErrorCode::bad_length,
                      fmt::format("public_key: has {} bytes, but an Ed25519 key has 32", public_key.size()));
    }
    SecretBytes room;
    const std::optional<ByteView> message = message_of(subject, room);
    const auto* problem = class_for(problems_, message);
    if (problem == nullptr || signature.size() != Ed25519Problem::kSignatureBytes) {
      packer.add_note(std::array<Byte, 1>{verify_here(subject, message, signature, public_key)});
      if (problem == nullptr) packer.count_as_computed(problems_.front());
      return;
    }
    const ByteSpan input = packer.add_item(*problem);
    copy_to(signature, input.data());
    if (!shared_key) copy_to(public_key, Ed25519VerifyProblem::key_of(input).data());
    problem->put_message(*message, input);
  }

  bool is_valid(const Outcome& outcome) const override {
    return outcome.problem != nullptr ? verdict_of(outcome) : outcome.note[0] == 1;
  }

 private:
  static bool verify_here(const Subject& subject, const std::optional<ByteView>& message, ByteView signature,
                          ByteView public_key) {
    if (!ed25519::decode(public_key)) refuse_public_key("Ed25519");
    if (signature.size() != Ed25519Problem::kSignatureBytes) return false;
    if (message) return ed25519::MessageVerifier(public_key).verify(*message, signature);
    return ed25519::verify_file(public_key, as_text(subject.bytes), signature);
  }

  std::deque<Ed25519VerifyProblem> problems_;
};

}  // namespace

std::unique_ptr<Signer> make_ed25519_signer(const CurveKey& key, const SchemeOptions& options) {
  return std::make_unique<Ed25519Signer>(key, options);
}

std::unique_ptr<Verifier> make_ed25519_verifier(const CurveKey* key) {
  return std::make_unique<Ed25519Verifier>(key != nullptr ? std::optional(*key) : std::nullopt);
}

}  // namespace gpucrypt
