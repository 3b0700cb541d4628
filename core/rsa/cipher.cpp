#include "core/rsa/cipher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "core/rsa/problems.hpp"

namespace gpucrypt {
namespace {

using Padding = RsaCipherSettings::Padding;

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
    problems_.push_back(std::move(problem));
  }

  Digest label_digest(Record& record) const {
    if (!record.has(Field::label)) return label_digest_;
    const ByteView label = record.bytes(Field::label);
    if (settings_.padding != Padding::oaep && !label.empty()) {
      throw ItemError(ErrorCode::bad_record, "label: only --padding oaep has one");
    }
    return digest_of(settings_.oaep.hash, label);
  }

  static void require_in_range(const RsaProblem& problem, ByteView octets, Field field) {
    if (problem.in_range(octets)) return;
    throw ItemError(ErrorCode::out_of_range,
                    fmt::format("{}: not below the modulus; is it meant for another key?", name_of(field)));
  }

  KeyRing keys_;
  RsaCipherSettings settings_;
  Digest label_digest_;
  std::vector<std::unique_ptr<RsaProblem>> problems_;
};

class RsaEncrypt final : public RsaCipher {
 public:
  RsaEncrypt(KeyRing keys, RsaCipherSettings settings) : RsaCipher(std::move(keys), std::move(settings)) {
    for (const Key& key : keys_.keys())
      add_problem(key, std::make_unique<RsaPublicProblem>(key.rsa_public()));
  }

  Schema schema() const override {
    return {.fields = {Field::plaintext, Field::text, Field::label, Field::key},
            .main = Field::plaintext,
            .exclusive = {{Field::plaintext, Field::text}}};
  }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }

  void pack(Record& record, Packer& packer) const override {
    const RsaProblem& problem = *problems_[keys_.index_for(record.text_if_any(Field::key))];
    const Field field = record.has(Field::text) ? Field::text : Field::plaintext;
    const ByteView message = field == Field::text ? as_bytes(record.text(field)) : record.bytes(field);
    require_length(problem, message.size(), field);
    const Digest label = label_digest(record);

    const ByteSpan block = problem.octets_of(packer.add_item(problem));
    switch (settings_.padding) {
      case Padding::oaep: return settings_.oaep.pad(message, label.view(), block);
      case Padding::pkcs1: return pad_pkcs1(message, block);
      case Padding::none:
        require_in_range(problem, message, field);
        std::ranges::copy(message, block.begin());
    }
  }

  void finish(const Outcome& outcome, ResultWriter& result) const override {
    result.bytes(Field::ciphertext,
                 static_cast<const RsaProblem*>(outcome.problem)->octets_of(outcome.output));
  }

 private:
  void require_length(const RsaProblem& problem, std::size_t size, Field field) const {
    const bool padded = settings_.padding != Padding::none;
    std::size_t room = problem.modulus_bytes();
    if (padded) room -= settings_.padding == Padding::oaep ? settings_.oaep.overhead() : kPkcs1Overhead;
    if (padded ? size <= room : size == room) return;
    throw ItemError(ErrorCode::bad_length,
                    fmt::format("{}: {} bytes, but {} with this padding takes {} {}", name_of(field), size,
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

  Schema schema() const override {
    return {.fields = {Field::ciphertext, Field::label, Field::key}, .main = Field::ciphertext};
  }
  Secrecy secrecy() const override { return Secrecy::private_key; }
  bool has_secret_results() const override { return true; }

  std::string advice_when_all_fail() const override {
    if (!oaep_failed_) return {};
    return "every record failed. If the key is right, the usual causes are OAEP with SHA-1, the default of "
           "OpenSSL and many libraries (--hash sha1), and Java's SHA-256 with MGF1-SHA-1 (--mgf1-hash sha1)";
  }

  void pack(Record& record, Packer& packer) const override {
    const RsaProblem& problem = *problems_[keys_.index_for(record.text_if_any(Field::key))];
    ByteView ciphertext = record.bytes(Field::ciphertext);
    if (ciphertext.size() == problem.modulus_bytes() + 1 && ciphertext[0] == 0)
      ciphertext = ciphertext.subspan(1);
    if (ciphertext.empty() || ciphertext.size() > problem.modulus_bytes()) {
      throw ItemError(ErrorCode::bad_length,
                      fmt::format("ciphertext: {} bytes, but those of {} have {}; check --key and --encoding",
                                  ciphertext.size(), problem.name(), problem.modulus_bytes()));
    }
    const ByteSpan block = problem.octets_of(packer.add_item(problem));
    std::ranges::copy(ciphertext, block.last(ciphertext.size()).begin());
    require_in_range(problem, block, Field::ciphertext);
    packer.add_note(label_digest(record).view());
  }

  void finish(const Outcome& outcome, ResultWriter& result) const override {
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
    result.bytes(Field::plaintext, block.last(size));
  }

 private:
  std::unordered_map<const Problem*, ImplicitRejection> rejections_;
  mutable std::atomic<bool> oaep_failed_ = false;
};

}  // namespace

std::unique_ptr<Operation> make_rsa_encrypt(KeyRing keys, RsaCipherSettings settings) {
  return std::make_unique<RsaEncrypt>(std::move(keys), std::move(settings));
}

std::unique_ptr<Operation> make_rsa_decrypt(KeyRing keys, RsaCipherSettings settings) {
  return std::make_unique<RsaDecrypt>(std::move(keys), std::move(settings));
}

}  // namespace gpucrypt
