#include "core/families/signatures/ecdsa/scheme.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/families/signatures/ecdsa/der_signature.hpp"
#include "core/families/signatures/ecdsa/problems.hpp"
#include "core/parameters/curves/private_scalars.hpp"
#include "kernels/curve/numbers.hpp"

namespace gpucrypt {
namespace {

/// r and s, big-endian at the order's width.
class RawSignature {
 public:
  explicit RawSignature(std::size_t width) : width_(width) {}

  ByteSpan both() { return {bytes_.data(), 2 * width_}; }
  ByteSpan r() { return both().first(width_); }
  ByteSpan s() { return both().last(width_); }

 private:
  std::size_t width_;
  std::array<Byte, 2 * kMaxFieldBits / 8> bytes_;
};

class EcdsaSigner final : public Signer {
 public:
  EcdsaSigner(const Curve& curve, const CurveKey* key, const SchemeOptions& options)
      : options_(options), scalars_(curve, byte_length(curve.order)) {
    std::optional<EcdsaSignProblem::SharedKey> shared;
    if (key != nullptr) shared = {key->private_key, point_of(*key)};
    for (const Hash hash : kHashes) {
      problems_.push_back(std::make_unique<EcdsaSignProblem>(
          curve, shared, EcdsaSignProblem::Form{hash, options.check, options.recoverable}));
    }
  }

  const Problem& typical_problem() const override { return problem_for(options_.hash); }

  std::size_t width() const override {
    return options_.raw ? 2 * problems_.front()->order_bytes() + (options_.recoverable ? 1 : 0) : 0;
  }

  void pack(const Subject& subject, const SigningFields& fields, Packer& packer) const override {
    const EcdsaSignProblem& problem = problem_for(subject.hash);
    const ByteSpan input = packer.add_item(problem);
    if (!problem.shared_key()) scalars_.pack(fields.private_key, problem.key_of(input));
    problem.put_digest(subject.digest().view(), input);
  }

  void finish(const Outcome& outcome, Buffer& signature) const override {
    const auto& problem = static_cast<const EcdsaSignProblem&>(*outcome.problem);
    const auto write_raw = [&, width = problem.order_bytes()](ByteSpan both) {
      copy_reversed(outcome.output.first(width), both.data());
      copy_reversed(outcome.output.subspan(problem.number_bytes(), width), &both[width]);
    };
    if (options_.raw) {
      write_raw(signature.extend(2 * problem.order_bytes()));
      if (options_.recoverable) signature.push_back(outcome.output[2 * problem.number_bytes()]);
      return;
    }
    RawSignature raw(problem.order_bytes());
    write_raw(raw.both());
    write_der_signature(raw.r(), raw.s(), signature);
  }

 private:
  /// Keccak-256 goes with the nonces of SHA-256, as in libsecp256k1.
  const EcdsaSignProblem& problem_for(Hash hash) const {
    return *problems_[static_cast<int>(hash == Hash::keccak256 ? Hash::sha256 : hash)];
  }

  SchemeOptions options_;
  PrivateScalars scalars_;
  std::vector<std::unique_ptr<EcdsaSignProblem>>
      problems_;  ///< One for each hash, since nonces depend on it.
};

class EcdsaVerifier final : public Verifier {
 public:
  EcdsaVerifier(const Curve& curve, const CurveKey* key, const SchemeOptions& options)
      : options_(options), problem_(curve, key != nullptr ? std::optional(point_of(*key)) : std::nullopt) {}

  const Problem& typical_problem() const override { return problem_; }

  // A signature that cannot be read goes on as zeros, so that the key is judged all the same.
  bool pack(const Subject& subject, ByteView signature, ByteView public_key, Packer& packer) const override {
    const ByteSpan input = packer.add_item(problem_);
    if (!problem_.shared_key()) problem_.layout().pack(public_key, "public_key", problem_.key_of(input));
    problem_.put_digest(subject.digest().view(), input);
    RawSignature raw(problem_.order_bytes());
    if (!read(signature, raw)) return false;
    if (options_.low_s && problem_.is_high(raw.s())) return true;
    copy_reversed(raw.r(), problem_.number_of(input, 1).data());
    copy_reversed(raw.s(), problem_.number_of(input, 2).data());
    return true;
  }

  std::string form() const override {
    const std::size_t raw_bytes = 2 * problem_.order_bytes();
    if (options_.raw)
      return fmt::format("the {} bytes of r and s on {}; for DER give --signature-format der", raw_bytes,
                         problem_.name());
    return fmt::format(
        "r and s on {} in strict DER; for the {} bytes of both side by side give --signature-format raw",
        problem_.name(), raw_bytes);
  }

  bool is_valid(const Outcome& outcome) const override { return verdict_of(outcome); }

 private:
  bool read(ByteView signature, RawSignature& raw) const {
    if (!options_.raw) return read_der_signature(signature, raw.r(), raw.s());
    if (signature.size() != raw.both().size()) return false;
    copy_to(signature, raw.both().data());
    return true;
  }

  SchemeOptions options_;
  EcdsaVerifyProblem problem_;
};

}  // namespace

std::unique_ptr<Signer> make_ecdsa_signer(const Curve& curve, const CurveKey* key,
                                          const SchemeOptions& options) {
  return std::make_unique<EcdsaSigner>(curve, key, options);
}

std::unique_ptr<Verifier> make_ecdsa_verifier(const Curve& curve, const CurveKey* key,
                                              const SchemeOptions& options) {
  return std::make_unique<EcdsaVerifier>(curve, key, options);
}

}  // namespace gpucrypt
