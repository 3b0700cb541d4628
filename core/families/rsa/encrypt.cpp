// rsa-encrypt.
#include <fmt/format.h>

#include "core/command/key_options.hpp"
#include "core/families/rsa/cipher.hpp"
#include "core/families/rsa/commands.hpp"
#include "core/families/rsa/record_keys.hpp"

namespace gpucrypt {
namespace {

constexpr Field kPlaintextField{
    .slot = 0, .name = "plaintext", .type = Type::message, .role = Field::Role::main, .is_secret = true};
constexpr Field kTextField{
    .slot = 1, .name = "text", .type = Type::text, .role = Field::Role::needed, .is_secret = true};

constexpr Field kRecipientField{
    .slot = 3, .name = "public_key", .type = Type::bytes, .option = kKeyTypeOption};

/// Throws an ItemError unless the item's message fits `modulus`, which has `bits`.
ByteView message_for(const Item& item, const CipherSettings& settings, ByteView modulus, int bits) {
  const Field& field = item.has(kTextField) ? kTextField : kPlaintextField;
  const ByteView message = item.bytes(field);
  const std::size_t room = modulus.size() - settings.overhead();
  const bool is_padded = settings.padding != RsaPadding::none;
  if (is_padded ? message.size() > room : message.size() != room) {
    throw ItemError(ErrorCode::bad_length,
                    fmt::format("{}: {} bytes, but RSA-{} with this padding takes {} {}", field.name,
                                message.size(), bits, is_padded ? "at most" : "exactly", room));
  }
  if (!is_padded) require_below_modulus(modulus, message, field);
  return message;
}

class RsaEncrypt final : public StatelessOperation {
 public:
  explicit RsaEncrypt(const Arguments& arguments)
      : settings_(arguments), keys_(arguments.keys().for_purpose(KeyPurpose::encrypt)) {
    settings_.require_fit(keys_.keys());
    for (const Key& key : keys_.keys()) {
      refuse_weak_key(key, arguments);
      encrypters_.emplace_back(key, settings_);
    }
  }

  std::vector<ResultField> results() const override { return {kCiphertextResult.of_width(modulus_width())}; }
  std::size_t main_width() const override { return is_padded() ? 0 : modulus_width(); }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }
  std::string identity() const override { return keys_.identity(); }

  std::vector<const Problem*> problems() const override {
    std::vector<const Problem*> all(encrypters_.size());
    std::ranges::transform(encrypters_, all.begin(),
                           [](const RsaEncrypter& each) { return &each.problem(); });
    return all;
  }

  void pack(const Item& item, Packer& packer) const override {
    const RsaEncrypter& encrypter = encrypters_[key_index(keys_, item)];
    const RsaProblem& problem = encrypter.problem();
    const ByteView message = message_for(item, settings_, problem.modulus(), problem.modulus_bits());
    encrypter.pack(message, settings_.label_digest(item).view(), packer);
  }

  void finish(const Outcome& outcome, Answers& answers) const override {
    answers.set(0, RsaEncrypter::ciphertext_of(outcome));
  }

 private:
  bool is_padded() const { return settings_.padding != RsaPadding::none; }
  std::size_t modulus_width() const {
    return common_width(encrypters_, [](const RsaEncrypter& each) { return each.problem().modulus_bytes(); });
  }

  CipherSettings settings_;
  KeyRing keys_;
  std::deque<RsaEncrypter> encrypters_;
};

class RsaEncryptToRecordKeys final : public StatelessOperation {
 public:
  explicit RsaEncryptToRecordKeys(const Arguments& arguments)
      : settings_(arguments), allows_weak_keys_(arguments.has(weak_keys_option().name)) {}

  std::vector<ResultField> results() const override { return {kCiphertextResult}; }
  Secrecy secrecy() const override { return Secrecy::operands; }
  bool has_secret_results() const override { return false; }
  std::string identity() const override { return {}; }
  std::vector<const Problem*> problems() const override { return {&keys_.typical_problem()}; }

  void pack(const Item& item, Packer& packer) const override {
    const RsaKeyView key = key_of(item);
    const ByteView message = message_for(item, settings_, key.n, key.bits());
    const Digest label = settings_.label_digest(item);
    keys_.pack(key, packer, [&](ByteSpan block) { settings_.pad(message, label.view(), block); });
  }

  void finish(const Outcome& outcome, Answers& answers) const override {
    answers.set(0, RsaRecordKeys::power_of(outcome).block);
  }

 private:
  RsaKeyView key_of(const Item& item) const {
    const RsaKeyView key = unwrap_rsa_key(item.bytes(kRecipientField), kRecipientField.name);
    const auto refusal = [&](std::string_view fault) {
      return ItemError(ErrorCode::out_of_range, fmt::format("public_key: RSA-{} is {}", key.bits(), fault));
    };
    if (key.bits() < kLeastSafeKeyBits && !allows_weak_keys_)
      throw refusal("too weak; --allow-weak-keys takes it");
    if (key.n.size() < settings_.overhead()) throw refusal("too short for OAEP with this --hash");
    return key;
  }

  CipherSettings settings_;
  bool allows_weak_keys_;
  RsaRecordKeys keys_;
};

std::unique_ptr<Operation> make_rsa_encrypt(const Arguments& arguments) {
  if (!arguments.has(kKeyTypeOption)) return std::make_unique<RsaEncrypt>(arguments);
  if (!has_rsa_key_in_each_record(arguments)) throw JobError("--key-type: rsa-encrypt takes only RSA");
  return std::make_unique<RsaEncryptToRecordKeys>(arguments);
}

}  // namespace

BatchCommand rsa_encrypt_command() {
  return {.name = "rsa-encrypt",
          .summary = "Encrypt short messages with RSA",
          .details = "A record has plaintext or text, and with --key-type also public_key.",
          .example = R"(echo '{"id":1,"text":"hello"}' | gpucrypt rsa-encrypt --key key.pub.pem)",
          .schema = {.fields = {kPlaintextField, kTextField, kLabelField, kKeyField, kRecipientField},
                     .exclusive = {{kPlaintextField, kTextField}}},
          .results = {kCiphertextResult},
          .options = joined({cipher_options(),
                             {key_type_option("In place of --key: RSA, for a public_key in each record"),
                              weak_keys_option()}}),
          .make_operation = make_rsa_encrypt};
}

}  // namespace gpucrypt
