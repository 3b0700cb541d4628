#include "core/families/signatures/ecdsa/scheme.hpp"

#include <fmt/format.h>

#include "core/families/signatures/ecdsa/recovery_problem.hpp"

namespace gpucrypt {
namespace {

Explainer explainer(const EcdsaProblem& problem, Variant hash) {
  return [&problem, hash](const Fault& fault, std::string_view field) {
    if (fault.slot == kDigestSlot) return wrong_digest_length(size_in(fault), static_cast<Hash>(hash));
    return problem.layout().explain(fault, field);
  };
}

class EcdsaSigner final : public Signer {
 public:
  EcdsaSigner(const Curve& curve, const CurveKey* key, const SchemeOptions& options)
      : options_(options), codec_(ecdsa_codec(curve, options)) {
    std::optional<EcdsaSignProblem::SharedKey> shared;
    if (key != nullptr) shared = {key->private_key, point_of(*key)};
    for (const Hash hash : kHashes) {
      problems_.push_back(std::make_unique<EcdsaSignProblem>(
          curve, shared,
          EcdsaSignProblem::Form{hash, options.check, options.format == EcdsaFormat::recoverable}));
    }
  }

  const Problem& typical_problem() const override { return problem_for(options_.hash); }

  std::size_t width() const override { return options_.format == EcdsaFormat::der ? 0 : room(); }

  std::size_t room() const override {
    const std::size_t width = codec_.order.size;
    if (options_.format == EcdsaFormat::der) return der_signature::most_bytes(width);
    return 2 * width + (options_.format == EcdsaFormat::recoverable ? 1 : 0);
  }

  Route route(Block& /*block*/, Variant hash, const SignatureColumns& columns) const override {
    const EcdsaSignProblem& problem = problem_for(static_cast<Hash>(hash));
    return {problem, EcdsaSigning{with_columns(codec_, hash, columns)}, explainer(problem, hash)};
  }

 private:
  /// Keccak-256 goes with the nonces of SHA-256, as in libsecp256k1.
  const EcdsaSignProblem& problem_for(Hash hash) const {
    return *problems_[static_cast<int>(hash == Hash::keccak256 ? Hash::sha256 : hash)];
  }

  SchemeOptions options_;
  EcdsaCodec codec_;
  std::vector<std::unique_ptr<EcdsaSignProblem>>
      problems_;  ///< One for each hash, since nonces depend on it.
};

class EcdsaVerifier final : public Verifier {
 public:
  EcdsaVerifier(const Curve& curve, const CurveKey* key, const SchemeOptions& options)
      : codec_(ecdsa_codec(curve, options)),
        problem_(curve, key != nullptr ? std::optional(point_of(*key)) : std::nullopt) {}

  const Problem& typical_problem() const override { return problem_; }

  Route route(Block& /*block*/, Variant hash, const SignatureColumns& columns) const override {
    return {problem_, EcdsaVerifying{with_columns(codec_, hash, columns)}, explainer(problem_, hash)};
  }

  std::string form() const override {
    const std::size_t raw_bytes = 2 * problem_.order_bytes();
    if (codec_.format == EcdsaFormat::raw)
      return fmt::format("the {} bytes of r and s on {}; for DER give --signature-format der", raw_bytes,
                         problem_.name());
    return fmt::format(
        "r and s on {} in strict DER; for the {} bytes of both side by side give --signature-format raw",
        problem_.name(), raw_bytes);
  }

 private:
  EcdsaCodec codec_;
  EcdsaVerifyProblem problem_;
};

class RecoveringVerifier final : public Verifier {
 public:
  RecoveringVerifier(const Curve& curve, const CurveKey* key, const SchemeOptions& options)
      : codec_(ecdsa_codec(curve, options)), problem_(curve, RecoveryProblem::Output::coordinates) {
    if (key != nullptr) shared_key_.assign(key->public_key.begin(), key->public_key.end());
  }

  const Problem& typical_problem() const override { return problem_; }
  bool judges_keys() const override { return false; }

  Route route(Block& block, Variant hash, const SignatureColumns& columns) const override {
    EcdsaVerifyingByRecovery codec{with_columns(codec_, hash, columns)};
    if (!shared_key_.empty()) codec.columns.keys = repeating(block.put(ByteView(shared_key_)));
    return {problem_, codec, explainer(problem_, hash)};
  }

  std::string form() const override {
    return fmt::format("the {} bytes of r, s and v on {}, where v is 0, 1, 27 or 28",
                       2 * problem_.order_bytes() + 1, problem_.name());
  }

 private:
  EcdsaCodec codec_;
  RecoveryProblem problem_;
  std::vector<Byte> shared_key_;
};

}  // namespace

EcdsaCodec ecdsa_codec(const Curve& curve, const SchemeOptions& options) {
  return {PointBytes(curve), group_order(curve.order), group_order(curve.order / 2),
          options.hash,      options.format,           options.low_s};
}

EcdsaCodec with_columns(EcdsaCodec codec, Variant hash, const SignatureColumns& columns) {
  codec.hash = static_cast<Hash>(hash);
  codec.columns = columns;
  return codec;
}

std::unique_ptr<Signer> make_ecdsa_signer(const Curve& curve, const CurveKey* key,
                                          const SchemeOptions& options) {
  return std::make_unique<EcdsaSigner>(curve, key, options);
}

std::unique_ptr<Verifier> make_ecdsa_verifier(const Curve& curve, const CurveKey* key,
                                              const SchemeOptions& options) {
  if (options.format == EcdsaFormat::recoverable)
    return std::make_unique<RecoveringVerifier>(curve, key, options);
  return std::make_unique<EcdsaVerifier>(curve, key, options);
}

}  // namespace gpucrypt
