#include "core/signatures/verify.hpp"

#include "core/signatures/routing_note.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kLongestSignature = kMaxRsaBits / 8;

class Verify final : public Operation {
 public:
  Verify(KeyRing keys, const SignatureOptions& options) : keys_(std::move(keys)), options_(options) {
    for (const Key& key : keys_->keys()) verifiers_.push_back(make_verifier(key, options.scheme));
  }

  Verify(const Curve& curve, const SignatureOptions& options) : options_(options) {
    verifiers_.push_back(make_verifier(curve, options.scheme));
  }

  Schema schema() const override {
    Schema schema = subject_schema();
    schema.fields.insert(schema.fields.end(), {Field::signature, Field::public_key});
    return schema;
  }

  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }
  bool needs_records() const override { return true; }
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

    void pack(Record& record, Packer& packer) override {
      const std::size_t key = job_.key_for(record);
      const ByteView public_key = job_.keys_ ? ByteView() : record.bytes(Field::public_key);
      const ByteView signature = signature_of(record);
      RoutingNote{key, {}}.add_to(packer);
      job_.verifiers_[key]->pack(subject_of(record, job_.options_), signature, public_key, packer);
    }

    void finish(const Outcome& whole, ResultWriter& result) override {
      Outcome outcome = whole;
      const std::size_t key = RoutingNote::take_from(outcome).key;
      const bool valid = job_.verifiers_[key]->is_valid(outcome);
      result.boolean(Field::valid, valid);
      if (!valid) result.count_as_failed();
    }

   private:
    ByteView signature_of(Record& record) {
      if (!job_.options_.detached) return record.bytes(Field::signature);
      if (record.has(Field::signature)) {
        throw ItemError(ErrorCode::bad_record, "signature: --detached reads FILE.sig; give one or the other");
      }
      detached_ = read_up_to(detached_signature_path(record), kLongestSignature);
      return detached_;
    }

    const Verify& job_;
    SecretBytes detached_;
  };

  /// A key that comes with a signature must never stand in for the one that the user trusts.
  std::size_t key_for(const Record& record) const {
    if (!keys_) return 0;
    if (record.has(Field::public_key)) {
      throw ItemError(ErrorCode::bad_record,
                      "public_key: the job has --key; use --curve for a key per record");
    }
    return keys_->index_for(record.text_if_any(Field::key));
  }

  std::optional<KeyRing> keys_;
  SignatureOptions options_;
  std::vector<std::unique_ptr<Verifier>> verifiers_;
};

}  // namespace

std::unique_ptr<Operation> make_verify(KeyRing keys, const SignatureOptions& options) {
  return std::make_unique<Verify>(std::move(keys), options);
}

std::unique_ptr<Operation> make_verify(const Curve& curve, const SignatureOptions& options) {
  return std::make_unique<Verify>(curve, options);
}

}  // namespace gpucrypt
