#include "core/signatures/sign.hpp"

#include <fmt/core.h>

#include "core/formats/output.hpp"
#include "core/signatures/routing_note.hpp"

namespace gpucrypt {
namespace {

void write_detached(ByteView path, ByteView signature) {
  try {
    write_file_atomically(std::string(as_text(path)), signature);
  } catch (const JobError& error) {
    throw ItemError(ErrorCode::file_error, fmt::format("file: {}", error.what()));
  }
}

class Sign final : public Operation {
 public:
  Sign(KeyRing keys, const SignatureOptions& options) : keys_(std::move(keys)), options_(options) {
    for (const Key& key : keys_.keys()) signers_.push_back(make_signer(key, options.scheme));
  }

  Schema schema() const override { return subject_schema(); }
  Secrecy secrecy() const override { return Secrecy::private_key; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return typical_problems(signers_); }
  std::unique_ptr<Codec> make_codec() const override { return std::make_unique<SignCodec>(*this); }
  std::string identity() const override { return keys_.identity(); }

 private:
  class SignCodec final : public Codec {
   public:
    explicit SignCodec(const Sign& job) : job_(job) {}

    void pack(Record& record, Packer& packer) override {
      const std::size_t key = job_.keys_.index_for(record.text_if_any(Field::key));
      const std::string path = job_.options_.detached ? detached_signature_path(record) : std::string();
      RoutingNote{key, as_bytes(path)}.add_to(packer);
      job_.signers_[key]->pack(subject_of(record, job_.options_), packer);
    }

    void finish(const Outcome& whole, ResultWriter& result) override {
      Outcome outcome = whole;
      const auto [key, path] = RoutingNote::take_from(outcome);
      signature_.clear();
      job_.signers_[key]->finish(outcome, signature_);
      if (job_.options_.detached) write_detached(path, signature_);
      result.bytes(Field::signature, signature_);
    }

   private:
    const Sign& job_;
    SecretBytes signature_;
  };

  KeyRing keys_;
  SignatureOptions options_;
  std::vector<std::unique_ptr<Signer>> signers_;
};

}  // namespace

std::unique_ptr<Operation> make_sign(KeyRing keys, const SignatureOptions& options) {
  return std::make_unique<Sign>(std::move(keys), options);
}

}  // namespace gpucrypt
