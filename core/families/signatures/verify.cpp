// verify: checks signatures, by the keys of the job or by one in each item.
#include <mutex>

#include "core/command/key_options.hpp"
#include "core/families/signatures/commands.hpp"
#include "core/families/signatures/keys.hpp"
#include "core/families/signatures/routing_note.hpp"
#include "core/families/signatures/rsa/scheme.hpp"
#include "core/parameters/keys/public_key_info.hpp"
#include "core/plumbing/files/text_source.hpp"
#include "core/plumbing/support/log.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

constexpr Field kSignatureField{kSlotAfterSubject, "signature", Type::bytes, Field::Role::needed};
constexpr Field kPublicKeyField{kSlotAfterSubject + 1, "public_key", Type::bytes};
constexpr ResultField kValidResult{"valid", Type::boolean, 1};

constexpr std::size_t kLongestSignature = 2 * kMaxRsaBits / 8;  // with room for base64
constexpr std::size_t kShortestInBase64 = 48;

class Verify final : public Operation {
 public:
  Verify(SignatureKeys keys, const SignatureOptions& options) : keys_(std::move(keys)), options_(options) {
    for (const Key& key : keys_->keys())
      verifiers_.push_back(make_verifier(key, keys_->options(verifiers_.size()).scheme));
  }

  /// For records that bring their key, which is on `curve` unless that is null.
  Verify(std::unique_ptr<Verifier> verifier, const Curve* curve, const SignatureOptions& options)
      : curve_(curve), options_(options) {
    verifiers_.push_back(std::move(verifier));
  }

  std::vector<ResultField> results() const override { return {kValidResult}; }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }
  bool needs_items() const override { return true; }
  std::vector<const Problem*> problems() const override { return typical_problems(verifiers_); }
  std::unique_ptr<Codec> make_codec() const override { return std::make_unique<VerifyCodec>(*this); }
  std::string identity() const override { return keys_ ? keys_->identity() : ""; }

  std::string advice_when_all_fail() const override {
    return "no signature is valid; check the key, --encoding, --hash, and --padding or --signature-format";
  }

 private:
  class VerifyCodec final : public Codec {
   public:
    explicit VerifyCodec(const Verify& job) : job_(job) {}

    void pack(const Item& item, Packer& packer) override {
      const std::size_t key = job_.key_for(item);
      const ByteView public_key = job_.public_key_of(item);
      const ByteView signature = signature_of(item);
      RoutingNote{key, {}}.add_to(packer);
      const Subject subject = subject_of(item, job_.keys_ ? job_.keys_->options(key) : job_.options_);
      const Verifier& verifier = *job_.verifiers_[key];
      if (!verifier.pack(subject, signature, public_key, packer)) job_.explain_once(verifier, signature);
    }

    void finish(const Outcome& whole, Answers& answers) override {
      Outcome outcome = whole;
      const std::size_t key = RoutingNote::take_from(outcome).key;
      const bool valid = job_.verifiers_[key]->is_valid(outcome);
      answers.set_byte(0, valid ? 1 : 0);
      if (!valid) answers.count_as_failed();
    }

   private:
    ByteView signature_of(const Item& item) {
      if (!job_.options_.detached) return item.bytes(kSignatureField);
      if (item.has(kSignatureField)) {
        throw ItemError(ErrorCode::bad_record, "signature: --detached reads FILE.sig; give one or the other");
      }
      detached_ = read_up_to(detached_signature_path(item), kLongestSignature);
      // cosign and others write base64. No signature in binary has only such characters.
      if (count_of(as_text(detached_), '\0') > detached_.size() / 3) detached_ = to_unmarked_utf8(detached_);
      const std::string_view text = trim(as_text(detached_));
      const auto is_base64 = [](char c) {
        return c == '=' || is_space(c) || contains(kBase64Digits, {&c, 1});
      };
      if (text.size() < kShortestInBase64 || !std::ranges::all_of(text, is_base64)) return detached_;
      decoded_.clear();
      decode(Encoding::base64, text, kSignatureField.name, decoded_);
      return decoded_;
    }

    const Verify& job_;
    SecretBytes detached_;
    SecretBytes decoded_;
  };

  /// Such a signature is not valid, and no error: whoever sent it must not be able to fail a caller's batch.
  void explain_once(const Verifier& verifier, ByteView signature) const {
    std::call_once(explained_, [&] {
      logger().warn("a signature of {} bytes is not valid, since it is not {}", signature.size(),
                    verifier.form());
    });
  }

  /// A key that comes with a signature must never stand in for the one that the user trusts.
  std::size_t key_for(const Item& item) const {
    if (!keys_) return 0;
    if (item.gives(kPublicKeyField)) {
      throw ItemError(ErrorCode::bad_record,
                      "public_key: the job has --key; use --curve or --key-type for a key per record");
    }
    return keys_->index_for(item);
  }

  ByteView public_key_of(const Item& item) const {
    if (keys_) return {};
    const ByteView given = item.bytes(kPublicKeyField);
    return curve_ != nullptr ? unwrap_point(given, *curve_, kPublicKeyField.name) : given;
  }

  std::optional<SignatureKeys> keys_;
  const Curve* curve_ = nullptr;
  SignatureOptions options_;
  std::vector<std::unique_ptr<Verifier>> verifiers_;
  mutable std::once_flag explained_;
};

std::unique_ptr<Operation> make_verify(const Arguments& given) {
  const SignatureOptions options = read_signature_options(given);
  if (has_rsa_key_in_each_record(given)) {
    refuse_idle_options(given, {Scheme::rsa}, false);
    return std::make_unique<Verify>(make_rsa_verifier(options.scheme), nullptr, options);
  }
  const Arguments arguments = with_key_type_as_curve(given);
  if (arguments.has("key") == arguments.has("curve")) {
    throw JobError("give either --key, or --curve or --key-type for records that each have a public_key");
  }
  if (arguments.has("key"))
    return std::make_unique<Verify>(SignatureKeys(arguments, KeyPurpose::verify, options), options);
  const Curve& curve = named_curve(arguments.text("curve"));
  refuse_idle_options(arguments, {scheme_of(curve, options.scheme.wanted)}, false);
  return std::make_unique<Verify>(make_verifier(curve, options.scheme), &curve, options);
}

}  // namespace

BatchCommand verify_command() {
  Schema schema = subject_schema();
  schema.fields.insert(schema.fields.end(), {kSignatureField, kPublicKeyField});
  return {.name = "verify",
          .summary = "Verify RSA, ECDSA, Ed25519 or BIP-340 signatures",
          .details =
              "A record is as for sign, with signature, and with --curve or --key-type also public_key.\n"
              "The exit status is 0 only if there are records and all are valid.\n"
              "The files of a checksum list are read, and must match it.",
          .example = "gpucrypt verify --key release.pub.pem --detached dist/*.tar.gz",
          .schema = schema,
          .results = {kValidResult},
          .options = joined({signature_options("N|digest|max|auto", "auto"),
                             {{.name = "curve",
                               .kind = Option::Kind::value,
                               .help = "In place of --key: the curve of each record's public_key",
                               .placeholder = "NAME"},
                              key_type_option("The same, or RSA"),
                              low_s_option()}}),
          .unfollowed_instructions = {"alg"},
          .make_operation = make_verify};
}

}  // namespace gpucrypt
