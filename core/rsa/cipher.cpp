// rsa-encrypt and rsa-decrypt.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "core/command/key_options.hpp"
#include "core/rsa/commands.hpp"
#include "core/rsa/encryption_padding.hpp"
#include "core/rsa/problems.hpp"
#include "core/support/log.hpp"

namespace gpucrypt {
namespace {

constexpr Field kCiphertextField{
    .slot = 0, .name = "ciphertext", .type = Type::bytes, .role = Field::Role::main, .never_short = true};
constexpr Field kPlaintextField{0, "plaintext", Type::message, Field::Role::main};
constexpr Field kTextField{1, "text", Type::text, Field::Role::needed};
constexpr Field kLabelField{2, "label", Type::message};
constexpr ResultField kCiphertextResult{"ciphertext", Type::bytes};
constexpr ResultField kPlaintextResult{"plaintext", Type::message};

enum class Padding { oaep, pkcs1, none };

struct RsaCipherSettings {
  Padding padding;
  Oaep oaep;
  SecretBytes label;  ///< For items without one.
  std::optional<std::size_t> expected_length;
};

/// What a JWK's `alg` calls these settings (RFC 7518, section 4.1), if anything.
std::string jose_name(const RsaCipherSettings& settings) {
  if (settings.padding == Padding::pkcs1) return "RSA1_5";
  if (settings.padding == Padding::none || settings.oaep.hash != settings.oaep.mgf1_hash) return {};
  return settings.oaep.hash == Hash::sha1 ? "RSA-OAEP"
                                          : fmt::format("RSA-OAEP-{}", 8 * digest_size(settings.oaep.hash));
}

/// What the two directions share: a problem for each key, and the labels.
class RsaCipher : public StatelessOperation {
 public:
  std::vector<const Problem*> problems() const override {
    std::vector<const Problem*> all(problems_.size());
    std::ranges::transform(problems_, all.begin(), [](const auto& problem) { return problem.get(); });
    return all;
  }

  std::string identity() const override { return keys_.identity(); }

 protected:
  RsaCipher(KeyRing keys, RsaCipherSettings settings)
      : keys_(std::move(keys)),
        settings_(std::move(settings)),
        label_digest_(digest_of(settings_.oaep.hash, settings_.label)) {}

  void add_problem(const Key& key, std::unique_ptr<RsaProblem> problem) {
    if (key.pss_only) throw JobError(key.source + ": this key is for PSS only, and so not for encryption");
    if (settings_.padding == Padding::oaep && problem->modulus_bytes() < settings_.oaep.overhead()) {
      throw JobError(fmt::format("{}: {} is too short for OAEP with {}; use a shorter --hash", key.source,
                                 problem->name(), name_of(settings_.oaep.hash)));
    }
    if (key.jwk_algorithm.starts_with("RSA") && key.jwk_algorithm != jose_name(settings_) &&
        !std::exchange(warned_, true)) {
      logger().warn(R"(the key '{}' has "alg":"{}", which is not followed; --padding and --hash decide)",
                    key.name, key.jwk_algorithm);
    }
    problems_.push_back(std::move(problem));
  }

  std::size_t modulus_width() const {
    return common_width(problems_, [](const auto& problem) { return problem->modulus_bytes(); });
  }

  Digest label_digest(const Item& item) const {
    if (!item.has(kLabelField)) return label_digest_;
    const ByteView label = item.bytes(kLabelField);
    if (settings_.padding != Padding::oaep && !label.empty()) {
      throw ItemError(ErrorCode::bad_record, "label: only --padding oaep has one");
    }
    return digest_of(settings_.oaep.hash, label);
  }

  static void require_in_range(const RsaProblem& problem, ByteView octets, const Field& field) {
    if (problem.in_range(octets)) return;
    throw ItemError(ErrorCode::out_of_range,
                    fmt::format("{}: not below the modulus; is it meant for another key?", field.name));
  }

  KeyRing keys_;
  RsaCipherSettings settings_;
  Digest label_digest_;
  bool warned_ = false;
  std::vector<std::unique_ptr<RsaProblem>> problems_;
};

class RsaEncrypt final : public RsaCipher {
 public:
  RsaEncrypt(KeyRing keys, RsaCipherSettings settings) : RsaCipher(std::move(keys), std::move(settings)) {
    for (const Key& key : keys_.keys())
      add_problem(key, std::make_unique<RsaPublicProblem>(key.rsa_public()));
  }

  std::vector<ResultField> results() const override { return {kCiphertextResult.of_width(modulus_width())}; }
  std::size_t main_width() const override { return settings_.padding == Padding::none ? modulus_width() : 0; }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }

  void pack(const Item& item, Packer& packer) const override {
    const RsaProblem& problem = *problems_[key_index(keys_, item)];
    const Field& field = item.has(kTextField) ? kTextField : kPlaintextField;
    const ByteView message = item.bytes(field);
    require_length(problem, message.size(), field);
    const Digest label = label_digest(item);

    const ByteSpan block = problem.octets_of(packer.add_item(problem));
    switch (settings_.padding) {
      case Padding::oaep: return settings_.oaep.pad(message, label.view(), block);
      case Padding::pkcs1: return pad_pkcs1(message, block);
      case Padding::none: require_in_range(problem, message, field); copy_to(message, block.data());
    }
  }

  void finish(const Outcome& outcome, Answers& answers) const override {
    answers.set(0, static_cast<const RsaProblem*>(outcome.problem)->octets_of(outcome.output));
  }

 private:
  void require_length(const RsaProblem& problem, std::size_t size, const Field& field) const {
    const bool padded = settings_.padding != Padding::none;
    std::size_t room = problem.modulus_bytes();
    if (padded) room -= settings_.padding == Padding::oaep ? settings_.oaep.overhead() : kPkcs1Overhead;
    if (padded ? size <= room : size == room) return;
    throw ItemError(ErrorCode::bad_length,
                    fmt::format("{}: {} bytes, but {} with this padding takes {} {}", field.name, size,
                                problem.name(), padded ? "at most" : "exactly", room));
  }
};

class RsaDecrypt final : public RsaCipher {
 public:
  RsaDecrypt(KeyRing keys, RsaCipherSettings settings) : RsaCipher(std::move(keys), std::move(settings)) {
    for (const Key& key : keys_.keys()) {
      add_problem(key, std::make_unique<RsaPrivateProblem>(key.rsa_private()));
      SecretBytes exponent(problems_.back()->modulus_bytes());
      to_octets(key.rsa_private().d, exponent);
      rejections_.emplace(problems_.back().get(), ImplicitRejection(exponent));
    }
  }

  std::vector<ResultField> results() const override {
    return {kPlaintextResult.of_width(
        settings_.expected_length.value_or(settings_.padding == Padding::none ? modulus_width() : 0))};
  }
  std::size_t main_width() const override { return modulus_width(); }
  Secrecy secrecy() const override { return Secrecy::private_key; }
  bool has_secret_results() const override { return true; }

  std::string advice_when_all_fail() const override {
    if (!oaep_failed_) return {};
    return "every record failed. If the key is right, the usual causes are OAEP with SHA-1, the default of "
           "OpenSSL and many libraries (--hash sha1), and Java's SHA-256 with MGF1-SHA-1 (--mgf1-hash sha1)";
  }

  void pack(const Item& item, Packer& packer) const override {
    const RsaProblem& problem = *problems_[key_index(keys_, item)];
    ByteView ciphertext = item.bytes(kCiphertextField);
    if (ciphertext.size() == problem.modulus_bytes() + 1 && ciphertext[0] == 0)
      ciphertext = ciphertext.subspan(1);
    // A number may have lost its leading zeros, but not many. Only OAEP would notice a cut by itself.
    constexpr std::size_t kMostLostZeros = 4;
    const bool cut =
        settings_.padding == Padding::pkcs1 && ciphertext.size() + kMostLostZeros < problem.modulus_bytes();
    if (ciphertext.empty() || cut || ciphertext.size() > problem.modulus_bytes()) {
      throw ItemError(ErrorCode::bad_length,
                      fmt::format("ciphertext: {} bytes, but those of {} have {}; check --key and --encoding",
                                  ciphertext.size(), problem.name(), problem.modulus_bytes()));
    }
    const ByteSpan block = problem.octets_of(packer.add_item(problem));
    copy_to(ciphertext, block.last(ciphertext.size()).data());
    require_in_range(problem, block, kCiphertextField);
    packer.add_note(label_digest(item).view());
  }

  void finish(const Outcome& outcome, Answers& answers) const override {
    const auto& problem = static_cast<const RsaProblem&>(*outcome.problem);
    const ByteSpan block = problem.octets_of(outcome.output);
    std::size_t size = block.size();
    if (settings_.padding == Padding::pkcs1) {
      size = rejections_.at(&problem).unpad(block, problem.octets_of(outcome.input));
    } else if (settings_.padding == Padding::oaep) {
      const Oaep::Opened opened = settings_.oaep.unpad(block, outcome.note);
      if (!opened.valid.reveal()) {
        oaep_failed_ = true;
        throw ItemError(ErrorCode::decryption_failed, "ciphertext: decryption failed");
      }
      size = opened.size;
    }
    if (size != settings_.expected_length.value_or(size)) {
      throw ItemError(ErrorCode::bad_length,
                      "plaintext: not of the length that --expect-length gives; check the key");
    }
    answers.set(0, block.last(size));
  }

 private:
  std::unordered_map<const Problem*, ImplicitRejection> rejections_;
  mutable std::atomic<bool> oaep_failed_ = false;
};

std::vector<Option> cipher_options() {
  return joined({key_options(),
                 {{.name = "padding",
                   .kind = Option::Kind::value,
                   .help = "The padding",
                   .choices = {"oaep", "pkcs1", "none"},
                   .fallback = "oaep"},
                  {.name = "hash",
                   .kind = Option::Kind::value,
                   .help = "OAEP's hash: sha1, sha224, sha256, sha384 or sha512",
                   .placeholder = "HASH",
                   .fallback = "sha256"},
                  {.name = "mgf1-hash",
                   .kind = Option::Kind::value,
                   .help = "The hash of OAEP's mask (default: as --hash)",
                   .placeholder = "HASH"},
                  {.name = "label",
                   .kind = Option::Kind::bytes,
                   .help = "OAEP's label for records without one, written as --encoding says",
                   .placeholder = "BYTES"}}});
}

RsaCipherSettings read_cipher_settings(const Arguments& arguments) {
  const std::string padding = arguments.text("padding");
  RsaCipherSettings settings{
      .padding = padding == "oaep"    ? Padding::oaep
                 : padding == "pkcs1" ? Padding::pkcs1
                                      : Padding::none,
      .oaep = {parse_hash(arguments.text("hash")),
               parse_hash(arguments.text(arguments.has("mgf1-hash") ? "mgf1-hash" : "hash"))},
      .label = arguments.bytes("label", kLabelField.type),
      .expected_length = arguments.number("expect-length", 1, kMaxRsaBits / 8)};
  if (settings.padding != Padding::oaep && !settings.label.empty())
    throw JobError("--label goes with --padding oaep");
  return settings;
}

template <class Direction, KeyPurpose Purpose>
std::unique_ptr<Operation> make_cipher(const Arguments& arguments) {
  RsaCipherSettings settings = read_cipher_settings(arguments);
  return std::make_unique<Direction>(arguments.keys().for_purpose(Purpose), std::move(settings));
}

}  // namespace

BatchCommand rsa_decrypt_command() {
  return {
      .name = "rsa-decrypt",
      .summary = "Decrypt RSA ciphertexts",
      .details =
          "--padding pkcs1 uses implicit rejection: a bad ciphertext or a wrong key gives a pseudorandom\n"
          "plaintext and no error, so success proves nothing about the key.",
      .example = "gpucrypt rsa-decrypt --key key.pem wrapped.jsonl -o keys.jsonl --report timing.json",
      .schema = {{kCiphertextField, kLabelField, kKeyField}},
      .results = {kPlaintextResult},
      .options = joined({cipher_options(),
                         {{.name = "expect-length",
                           .kind = Option::Kind::value,
                           .help = "Fail a plaintext of any other length; binary output needs it",
                           .placeholder = "BYTES"}}}),
      .make_operation = make_cipher<RsaDecrypt, KeyPurpose::decrypt>};
}

BatchCommand rsa_encrypt_command() {
  return {.name = "rsa-encrypt",
          .summary = "Encrypt short messages with RSA",
          .details = "A record has plaintext or text.",
          .example = R"(echo '{"id":1,"text":"hello"}' | gpucrypt rsa-encrypt --key key.pub.pem)",
          .schema = {.fields = {kPlaintextField, kTextField, kLabelField, kKeyField},
                     .exclusive = {{kPlaintextField, kTextField}}},
          .results = {kCiphertextResult},
          .options = cipher_options(),
          .make_operation = make_cipher<RsaEncrypt, KeyPurpose::encrypt>};
}

}  // namespace gpucrypt
