#include "core/families/signatures/bip340/scheme.hpp"

#include <fmt/format.h>

#include "core/families/signatures/bip340/host.hpp"
#include "core/families/signatures/bip340/problems.hpp"
#include "core/families/signatures/message_scheme.hpp"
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

  bool takes_aux() const override { return true; }

  Route route(Block& /*block*/, Variant variant, const SignatureColumns& columns) const override {
    return route_with(variant, columns, explain);
  }

  std::optional<Variant> prepare(const Subject& subject, const OwnFields& own, HostColumns& columns,
                                 std::size_t item) const override {
    static constexpr std::array<Byte, Bip340SignProblem::kAuxBytes> kZeros{};
    const ByteView aux = own.aux.value_or(kZeros);
    if (aux.size() != kZeros.size())
      throw explain({.reason = Reason::wrong_length, .detail = aux.size()}, "aux");
    SecretBytes room;
    const ByteView message = whole_message(subject, room);
    if (const std::optional<Variant> variant = pass_on(message, columns, item)) return variant;
    add_signature(columns, item, [&](ByteSpan signature) {
      return bip340::MessageSigner(private_key(own))
          .sign(message, aux, problems_.front().checked(), signature);
    });
    return std::nullopt;
  }

 private:
  static ItemError explain(const Fault& fault, std::string_view field) {
    if (fault.reason != Reason::wrong_length)
      return PointBytes(named_curve(CurveId::secp256k1)).explain(fault, field);
    return {ErrorCode::bad_length, fmt::format("aux: has {} bytes, but must have 32", size_in(fault))};
  }

  SecretBytes private_key(const OwnFields& own) const {
    if (shared_key()) return shared_key()->private_key;
    SecretBytes key(MessageProblem::kKeyBytes, 0);
    if (!order_.pack_private_key(own.key, key)) throw explain({Reason::bad_private_key}, "private");
    reverse_bytes(key);
    return key;
  }
};

class Bip340Verifier final : public MessageSchemeVerifier<Bip340VerifyProblem> {
 public:
  using MessageSchemeVerifier::MessageSchemeVerifier;

  std::string form() const override { return "the 64 bytes of BIP-340"; }

  Route route(Block& /*block*/, Variant variant, const SignatureColumns& columns) const override {
    return route_with(variant, columns, {}, explain);
  }

  std::optional<Variant> prepare(const Subject& subject, const OwnFields& own, HostColumns& columns,
                                 std::size_t item) const override {
    const ByteView key = shared_key() ? bip340::x_of(*shared_key()) : own.key;
    if (key.size() != MessageProblem::kKeyBytes)
      throw explain({.reason = Reason::wrong_length, .detail = key.size()}, {});
    SecretBytes room;
    const ByteView message = whole_message(subject, room);
    if (const std::optional<Variant> variant = pass_on(message, columns, item)) return variant;
    const auto verifier = bip340::MessageVerifier::of(key);
    if (!verifier) throw explain({Reason::off_curve}, {});
    add_verdict(
        columns, item,
        own.signature.size() == MessageProblem::kSignatureBytes && verifier->verify(message, own.signature));
    return std::nullopt;
  }

 private:
  static ItemError explain(const Fault& fault, std::string_view /*field*/) {
    if (fault.reason != Reason::wrong_length)
      return {ErrorCode::bad_point, "public_key: not a point of secp256k1"};
    return {ErrorCode::bad_length,
            fmt::format("public_key: has {} bytes, but BIP-340 takes the 32 of x alone", size_in(fault))};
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
