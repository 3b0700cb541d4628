// rsa-encrypt.
#include <fmt/format.h>

#include "core/command/key_options.hpp"
#include "core/families/rsa/cipher.hpp"
#include "core/families/rsa/commands.hpp"

namespace gpucrypt {
namespace {

constexpr Field kPlaintextField{
    .slot = 0, .name = "plaintext", .type = Type::message, .role = Field::Role::main, .is_secret = true};
constexpr Field kTextField{
    .slot = 1, .name = "text", .type = Type::text, .role = Field::Role::needed, .is_secret = true};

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
    const Field& field = item.has(kTextField) ? kTextField : kPlaintextField;
    const ByteView message = item.bytes(field);
    if (is_padded() ? message.size() > encrypter.room() : message.size() != encrypter.room()) {
      throw ItemError(
          ErrorCode::bad_length,
          fmt::format("{}: {} bytes, but {} with this padding takes {} {}", field.name, message.size(),
                      encrypter.problem().name(), is_padded() ? "at most" : "exactly", encrypter.room()));
    }
    const Digest label = settings_.label_digest(item);
    if (!is_padded()) require_below_modulus(encrypter.problem(), message, field);
    encrypter.pack(message, label.view(), packer);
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

}  // namespace

BatchCommand rsa_encrypt_command() {
  return {
      .name = "rsa-encrypt",
      .summary = "Encrypt short messages with RSA",
      .details = "A record has plaintext or text.",
      .example = R"(echo '{"id":1,"text":"hello"}' | gpucrypt rsa-encrypt --key key.pub.pem)",
      .schema = {.fields = {kPlaintextField, kTextField, kLabelField, kKeyField},
                 .exclusive = {{kPlaintextField, kTextField}}},
      .results = {kCiphertextResult},
      .options = joined({cipher_options(), {weak_keys_option()}}),
      .make_operation = [](const Arguments& arguments) { return std::make_unique<RsaEncrypt>(arguments); }};
}

}  // namespace gpucrypt
