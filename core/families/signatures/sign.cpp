// sign: signatures over messages, files or digests.
#include <fmt/format.h>

#include "core/command/key_options.hpp"
#include "core/families/signatures/commands.hpp"
#include "core/families/signatures/keys.hpp"
#include "core/families/signatures/routing_note.hpp"
#include "core/plumbing/files/file.hpp"
#include "core/plumbing/files/whole_file.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

constexpr Field kOwnPrivateField{
    .slot = kSlotAfterSubject, .name = "private", .type = Type::bytes, .is_secret = true};
constexpr Field kAuxField{.slot = kSlotAfterSubject + 1, .name = "aux", .type = Type::bytes};
constexpr ResultField kSignatureResult{"signature", Type::bytes};

void write_detached(FileReplacer& files, ByteView path, ByteView signature) {
  try {
    files.replace(std::string(as_text(path)), signature);
  } catch (const JobError& error) {
    throw ItemError(ErrorCode::file_error, fmt::format("file: {}", error.what()));
  }
}

/// The job may be about to replace such a file, which would leave the signature of it invalid.
void refuse_old_signature(std::string_view signature_path) {
  if (!signature_path.ends_with(".sig.sig")) return;
  const std::string signed_file(signature_path.substr(0, signature_path.rfind(".sig.sig")));
  if (!status_of(signed_file)) return;
  throw ItemError(ErrorCode::file_error,
                  fmt::format("file: this is where the signature of {} goes; leave .sig files out",
                              printable(signed_file)));
}

class Sign final : public StatelessOperation {
 public:
  Sign(SignatureKeys keys, const SignatureOptions& options) : keys_(std::move(keys)), options_(options) {
    for (const Key& key : keys_->keys())
      signers_.push_back(make_signer(key, keys_->options(signers_.size()).scheme));
  }

  Sign(const Curve& curve, const SignatureOptions& options) : options_(options) {
    signers_.push_back(make_signer(curve, options.scheme));
  }

  std::vector<ResultField> results() const override {
    return {kSignatureResult.of_width(
        common_width(signers_, [](const auto& signer) { return signer->width(); }))};
  }
  Secrecy secrecy() const override { return Secrecy::private_key; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return typical_problems(signers_); }
  void conclude() const override { detached_files_.flush(); }
  std::string identity() const override { return keys_ ? keys_->identity() : ""; }

  void pack(const Item& item, Packer& packer) const override {
    const std::size_t key = keys_ ? keys_->index_for(item) : 0;
    if (options_.detached) {
      const std::string path = detached_signature_path(item);
      refuse_old_signature(path);
      RoutingNote{key, as_bytes(path)}.add_to(packer);
    } else if (needs_notes_) {
      RoutingNote{key, {}}.add_to(packer);
    }
    signers_[key]->pack(subject_of(item, keys_ ? keys_->options(key) : options_), fields_of(item), packer);
  }

  void finish(const Outcome& whole, Answers& answers) const override {
    Buffer& signatures = answers.build(0);
    if (!needs_notes_) return signers_.front()->finish(whole, signatures);
    Outcome outcome = whole;
    const auto [key, path] = RoutingNote::take_from(outcome);
    const std::size_t start = signatures.size();
    signers_[key]->finish(outcome, signatures);
    if (options_.detached) write_detached(detached_files_, path, signatures.view().subspan(start));
  }

 private:
  SigningFields fields_of(const Item& item) const {
    SigningFields fields;
    if (!keys_) {
      fields.private_key = item.bytes(kOwnPrivateField);
    } else if (item.gives(kOwnPrivateField)) {
      throw ItemError(ErrorCode::bad_record,
                      "private: the job has --key; give --curve in its place for a key per record, or "
                      "--field private= to leave this out");
    }
    if (options_.scheme.wanted != Scheme::bip340) return fields;
    if (item.has(kAuxField)) {
      fields.aux = item.bytes(kAuxField);
    } else {
      item.allow_default(kAuxField);
    }
    return fields;
  }

  std::optional<SignatureKeys> keys_;  ///< None if each record has its own.
  SignatureOptions options_;
  bool needs_notes_ = options_.detached || (keys_ && keys_->keys().size() > 1);
  std::vector<std::unique_ptr<Signer>> signers_;
  mutable FileReplacer detached_files_;
};

std::unique_ptr<Operation> make_sign(const Arguments& given) {
  const Arguments arguments = with_key_type_as_curve(given);
  if (arguments.text("salt-length") == "auto")
    throw JobError("--salt-length auto is for verify; give N, digest or max");
  SignatureOptions options = read_signature_options(arguments);
  options.signs = true;
  options.trusts_lists = arguments.has("hash");
  const Curve* const curve = arguments.has("curve") ? &named_curve(arguments.text("curve")) : nullptr;
  if (!arguments.has("key")) {
    if (curve == nullptr)
      throw JobError("sign needs --key FILE, or --curve for records that have their own \"private\"");
    refuse_idle_options(arguments, {scheme_of(*curve, options.scheme.wanted)}, false);
    return std::make_unique<Sign>(*curve, options);
  }
  SignatureKeys keys(arguments, KeyPurpose::sign, options);
  for (const Key& key : keys.keys()) {
    if (curve != nullptr && !key.is_on(curve->id))
      key.refuse("a key on " + curve->name + ", as --curve says");
  }
  return std::make_unique<Sign>(std::move(keys), options);
}

}  // namespace

BatchCommand sign_command() {
  Schema schema = subject_schema();
  schema.fields.insert(schema.fields.end(), {kOwnPrivateField, kAuxField});
  std::vector<Option> options = signature_options("N|digest|max", "digest");
  std::ranges::find(options, "signature-format", &Option::name)->binary_fallback = "raw";
  return {.name = "sign",
          .summary = "Sign messages, files or digests with RSA, ECDSA, Ed25519 or BIP-340",
          .details =
              "A record has one of message, text, file and digest; with --curve also private; for BIP-340 "
              "any aux.\n"
              "The key decides the algorithm, unless --scheme does. ECDSA is deterministic (RFC 6979).\n"
              "The files of a checksum list are read and must match it, unless --hash names its hash.",
          .example = "gpucrypt sign --key release.pem --detached dist/*.tar.gz",
          .schema = schema,
          .results = {kSignatureResult},
          .options = joined({options,
                             {{.name = "curve",
                               .kind = Option::Kind::value,
                               .help = "In place of --key: the curve of each record's private key",
                               .placeholder = "NAME"},
                              key_type_option("The same as --curve"),
                              no_check_option()}}),
          .unfollowed_instructions = {"alg"},
          .make_operation = make_sign};
}

}  // namespace gpucrypt
