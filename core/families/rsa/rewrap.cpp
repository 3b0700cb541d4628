// rewrap: decrypts, and encrypts again. A plaintext never leaves the device that has computed it.
#include <fmt/format.h>

#include "core/command/key_options.hpp"
#include "core/families/rsa/cipher.hpp"
#include "core/families/rsa/commands.hpp"
#include "kernels/runtime/entropy.hpp"

namespace gpucrypt {
namespace {

/// Under a wrong key, a block has PKCS#1 padding by chance about once in 2^25 (2^23 at worst), which a large
/// table would meet. So the job goes on only if half of these first items have it.
constexpr std::size_t kGuardItems = 64;

/// Before any key is read, and so before a passphrase is asked for.
void require_safe_options(const Arguments& arguments) {
  if (!arguments.has("to")) throw JobError("no new key given; name it with --to");

  if (arguments.text("padding") == "pkcs1" && !arguments.has("expect-length")) {
    throw JobError(
        "--padding pkcs1 is too weak to tell a wrong key without the length of a plaintext; "
        "give --expect-length, which is 32 for AES-256 keys");
  }
}

Key read_new_key(const Arguments& arguments) {
  const KeyRing keys = arguments.keys("to").for_purpose(KeyPurpose::encrypt);
  try {
    return keys.keys()[keys.index_for(std::nullopt)];
  } catch (const ItemError&) {
    throw JobError(fmt::format("--to takes one key, but has {}; give only the new one", keys.keys().size()));
  }
}

/// The name under which a later job will load the private half.
std::string name_of_pair(const Key& key) {
  constexpr std::string_view kPublic = ".pub";
  return key.name.ends_with(kPublic) ? key.name.substr(0, key.name.size() - kPublic.size()) : key.name;
}

class Rewrap final : public Operation {
 public:
  explicit Rewrap(const Arguments& arguments)
      : old_(arguments),
        new_key_(read_new_key(arguments)),
        new_settings_(arguments, "to-"),
        new_(new_key_.rsa_public()),
        carries_labels_(!arguments.has("to-label")),
        revisions_{{kCiphertextField.name},
                   {kKeyField.name, arguments.text_if_given("to-name").value_or(name_of_pair(new_key_))}} {
    refuse_weak_key(new_key_, arguments);
    if (!carries_labels_) revisions_.push_back({kLabelField.name, arguments.text("to-label")});
    new_settings_.require_fit({&new_key_, 1});
    if (old_.expected_length().value_or(0) > new_room())
      throw JobError(too_long_for_new_key("--expect-length"));
    if (!carries_labels_) return;
    if (new_settings_.padding != RsaPadding::oaep && !old_.settings().label.empty())
      throw JobError(
          "--to-padding pkcs1 has no label, so --label would be lost; to drop it, give an empty --to-label");
    new_settings_.default_digest = digest_of(new_settings_.oaep.hash, old_.settings().label);
  }

  std::vector<ResultField> results() const override {
    return {kCiphertextResult.of_width(new_.modulus_bytes())};
  }
  std::size_t main_width() const override { return old_.ciphertext_width(); }
  Secrecy secrecy() const override { return Secrecy::private_key; }
  bool has_secret_results() const override { return false; }
  std::string identity() const override { return old_.keys().identity() + "to=" + new_key_.fingerprint(); }
  std::string advice_when_all_fail() const override { return old_.advice_when_all_fail(); }
  std::vector<Revision> revisions() const override { return revisions_; }

  std::vector<const Problem*> problems() const override {
    std::vector<const Problem*> all = old_.problems();
    all.push_back(&new_);
    return all;
  }

  void run(Block& block) const override {
    const Column plaintexts = block.make_column(block.size(), old_.room(), true);
    old_.decrypt(block, plaintexts);
    const RsaEncrypting codec{
        .frame = frame_of(block, new_),
        .padding = new_settings_.with_labels(carries_labels_ ? block.column(kLabelField) : Column{}),
        .entropy = draw_entropy(),
        .plaintexts = plaintexts,
        .ciphertexts = block.result(0)};
    block.compute({new_, codec, [this](const Fault& fault, std::string_view field) -> ItemError {
                     if (fault.reason != Reason::wrong_length) return new_settings_.explain(fault, field);
                     return {ErrorCode::bad_length, too_long_for_new_key("plaintext")};
                   }});
  }

  std::size_t opening_items() const override {
    return old_.settings().padding == RsaPadding::pkcs1 ? kGuardItems : 0;
  }

  void judge_opening(const Answers& answers) const override {
    std::size_t failed = 0;
    const ItemError* first = nullptr;
    for (std::size_t i = 0; i < answers.size; ++i) {
      if (answers.failed(i) && failed++ == 0) first = answers.error(i);
    }
    if (first == nullptr || 2 * failed <= answers.size) return;
    throw JobError(fmt::format(
        "{} of the first {} records failed, as they would under a wrong key, so no result is written; "
        "check --key and --expect-length; the first failed with '{}'",
        failed, answers.size, first->what()));
  }

 private:
  std::size_t new_room() const { return new_.modulus_bytes() - new_settings_.overhead(); }

  std::string too_long_for_new_key(std::string_view subject) const {
    return fmt::format("{}: too long for the new key, since {} with this padding takes at most {} bytes",
                       subject, new_.name(), new_room());
  }

  RsaDecrypter old_;
  Key new_key_;
  CipherSettings new_settings_;
  RsaPublicProblem new_;
  bool carries_labels_;
  std::vector<Revision> revisions_;
};

std::unique_ptr<Operation> make_rewrap(const Arguments& arguments) {
  require_safe_options(arguments);
  return std::make_unique<Rewrap>(arguments);
}

std::vector<Option> rewrap_options() {
  std::vector<Option> old_options = cipher_options();
  std::ranges::find(old_options, "padding", &Option::name)->choices = {
      "oaep", "pkcs1"};  // Without padding, nothing tells a wrong key.
  return joined({old_options,
                 {{.name = "expect-length",
                   .kind = Option::Kind::value,
                   .help = "Fail a plaintext of any other length; --padding pkcs1 needs it",
                   .placeholder = "BYTES"},
                  {.name = "to",
                   .kind = Option::Kind::keys,
                   .help = "The new key; its public half will do",
                   .placeholder = "FILE"},
                  {.name = "to-name",
                   .kind = Option::Kind::value,
                   .help = "What a kept key column calls the new key (default: its name, less any .pub)",
                   .placeholder = "NAME"},
                  {.name = "to-padding",
                   .kind = Option::Kind::value,
                   .help = "The new padding",
                   .choices = {"oaep", "pkcs1"},
                   .fallback = "oaep"},
                  {.name = "to-hash",
                   .kind = Option::Kind::value,
                   .help = "The new hash of OAEP",
                   .placeholder = "HASH",
                   .fallback = "sha256"},
                  {.name = "to-mgf1-hash",
                   .kind = Option::Kind::value,
                   .help = "The new hash of OAEP's mask (default: as --to-hash)",
                   .placeholder = "HASH"},
                  {.name = "to-label",
                   .kind = Option::Kind::bytes,
                   .help = "The new label of all records (default: each keeps its own)",
                   .placeholder = "BYTES"},
                  weak_keys_option()}});
}

}  // namespace

BatchCommand rewrap_command() {
  return {
      .name = "rewrap",
      .summary = "Move RSA ciphertexts from old keys to a new one",
      .details =
          "No plaintext is written anywhere. A row that fails keeps its old ciphertext, if that is kept.\n"
          "With --padding pkcs1, the job ends without a result if more than half of its first 64 records "
          "fail.",
      .example = "gpucrypt rewrap --key old.pem --to new.pub.pem keys.csv --keep all -o new.csv",
      .schema = {{kCiphertextField, kLabelField, kKeyField}},
      .results = {kCiphertextResult},
      .options = rewrap_options(),
      .make_operation = make_rewrap};
}

}  // namespace gpucrypt
