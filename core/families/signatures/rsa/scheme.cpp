#include "core/families/signatures/rsa/scheme.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/families/rsa/cipher.hpp"
#include "core/families/rsa/record_keys.hpp"
#include "kernels/runtime/entropy.hpp"

namespace gpucrypt {
namespace {

/// PSS as a job's options and its key have it.
struct PssRules {
  SaltLength salt;
  std::optional<PssLimits> limits;
  int modulus_bits;

  Pss padding(Hash hash) const { return {hash, limits ? limits->mask_hash : hash, modulus_bits}; }
  std::size_t least_salt() const { return limits ? limits->min_salt_bytes : 0; }

  std::size_t salt_bytes(Hash hash) const {
    if (salt.rule == SaltLength::Rule::usual && limits) return least_salt();
    if (salt.rule == SaltLength::Rule::max) return padding(hash).longest_salt();
    return salt.rule == SaltLength::Rule::exact ? salt.bytes : std::max(digest_size(hash), least_salt());
  }

  /// Empty if the key allows signatures with this hash.
  std::string objection(Hash hash) const {
    if (limits && hash != limits->hash)
      return fmt::format("this key is for PSS with {} only", name_of(limits->hash));
    if (salt_bytes(hash) >= least_salt()) return {};
    return fmt::format("this key is for a --salt-length of at least {}", least_salt());
  }
};

/// Nothing for PKCS#1 v1.5.
std::optional<PssRules> pss_rules(const Key& key, const SchemeOptions& options) {
  if (!options.pss.value_or(key.pss_only)) {
    if (key.pss_only) throw JobError(key.source + ": this key is for PSS only");
    return std::nullopt;
  }
  const PssRules rules{options.salt, key.pss_limits, bit_length(key.rsa_public().n)};
  if (const std::string objection = rules.objection(options.hash); !objection.empty())
    throw JobError(key.source + ": " + objection);
  return rules;
}

/// The salts are those that may be taken, and none if the key objects to the hash.
SignaturePadding padding_for(Hash hash, const std::optional<PssRules>& pss) {
  if (!pss) return {hash, Pkcs1Signature(hash), false, Pss(hash, hash, kMaxRsaBits)};
  const bool takes_any = pss->salt.rule == SaltLength::Rule::any;
  const auto least = static_cast<int>(takes_any ? pss->least_salt() : pss->salt_bytes(hash));
  const int most = !pss->objection(hash).empty() ? Pss::kNoSalt : takes_any ? kMaxRsaBits : least;
  return {hash, Pkcs1Signature(hash), true, pss->padding(hash), least, most};
}

Explainer digest_explainer(Hash hash) {
  return [hash](const Fault& fault, std::string_view /*field*/) {
    return wrong_digest_length(size_in(fault), hash);
  };
}

class RsaSigner final : public Signer {
 public:
  RsaSigner(const Key& key, const SchemeOptions& options)
      : problem_(key.rsa_private()), pss_(pss_rules(key, options)) {
    if (const std::string fault = salt_fault(options.hash); !fault.empty()) {
      throw JobError(fmt::format("{}: {}", key.source, fault));
    }
  }

  const Problem& typical_problem() const override { return problem_; }
  std::size_t width() const override { return problem_.modulus_bytes(); }

  Variant variant_for(Subject::Kind kind, std::size_t size, Hash hash) const override {
    if (const std::string fault = salt_fault(hash); !fault.empty())
      throw ItemError(ErrorCode::bad_length, "digest: " + fault);
    return Signer::variant_for(kind, size, hash);
  }

  Route route(Block& block, Variant variant, const SignatureColumns& columns) const override {
    const auto hash = static_cast<Hash>(variant);
    return {problem_, RsaSigning{frame_of(block, problem_), padding_for(hash, pss_), draw_entropy(), columns},
            digest_explainer(hash)};
  }

 private:
  /// Empty if the salt fits, and the key allows it.
  std::string salt_fault(Hash hash) const {
    if (!pss_) return {};
    const Pss pss = pss_->padding(hash);
    if (pss_->salt_bytes(hash) <= pss.longest_salt()) return pss_->objection(hash);
    return fmt::format("{} with {} has room for a --salt-length of at most {}", problem_.name(),
                       name_of(hash), pss.longest_salt());
  }

  RsaPrivateProblem problem_;
  std::optional<PssRules> pss_;
};

class RsaVerifier final : public Verifier {
 public:
  RsaVerifier(const Key& key, const SchemeOptions& options)
      : problem_(key.rsa_public()), pss_(pss_rules(key, options)) {}

  const Problem& typical_problem() const override { return problem_; }

  Route route(Block& block, Variant variant, const SignatureColumns& columns) const override {
    const auto hash = static_cast<Hash>(variant);
    return {problem_, RsaVerifying{frame_of(block, problem_), padding_for(hash, pss_), columns},
            digest_explainer(hash)};
  }

  std::string form() const override {
    return fmt::format("the {} bytes of {}", problem_.modulus_bytes(), problem_.name());
  }

 private:
  RsaPublicProblem problem_;
  std::optional<PssRules> pss_;
};

class RsaRecordKeyVerifier final : public Verifier {
 public:
  explicit RsaRecordKeyVerifier(SchemeOptions options) : options_(std::move(options)) {}

  const Problem& typical_problem() const override { return keys_.typical_problem(); }

  Variant variant_for(Subject::Kind /*kind*/, std::size_t /*size*/, Hash /*hash*/) const override {
    return kByHost;
  }

  std::optional<Variant> prepare(const Subject& subject, const OwnFields& own, HostColumns& columns,
                                 std::size_t item) const override {
    const RsaKeyView key = unwrap_rsa_key(own.key, "public_key");
    if (subject.kind != Subject::Kind::message || subject.bytes.size() > kShortMessageBytes)
      columns.subjects.set(item, subject.digest().view());
    const RsaRecordKeys::Size size = RsaRecordKeys::add(key, item, columns.moduli, columns.exponents);
    return std::bit_cast<Variant>(
        Parts{size.modulus_bits, static_cast<Byte>(size.exponent_bits / 8), static_cast<Byte>(subject.hash)});
  }

  Route route(Block& /*block*/, Variant variant, const SignatureColumns& columns) const override {
    const auto parts = std::bit_cast<Parts>(variant);
    const RsaRecordKeys::Size size{parts.modulus_bits, static_cast<std::uint16_t>(8 * parts.exponent_bytes)};
    const auto hash = static_cast<Hash>(parts.hash);
    std::optional<PssRules> pss;
    if (options_.pss.value_or(false)) pss = {options_.salt, std::nullopt, size.modulus_bits};
    return {keys_.problem_for(size),
            RsaVerifying{keys_.frame_for(size, columns.keys, columns.aux), padding_for(hash, pss), columns},
            digest_explainer(hash)};
  }

  std::string form() const override { return "as long as the modulus of its key"; }

 private:
  /// Of a variant.
  struct Parts {
    std::uint16_t modulus_bits;
    Byte exponent_bytes;
    Byte hash;
  };

  SchemeOptions options_;
  RsaRecordKeys keys_;
};

}  // namespace

std::unique_ptr<Signer> make_rsa_signer(const Key& key, const SchemeOptions& options) {
  return std::make_unique<RsaSigner>(key, options);
}

std::unique_ptr<Verifier> make_rsa_verifier(const Key& key, const SchemeOptions& options) {
  return std::make_unique<RsaVerifier>(key, options);
}

std::unique_ptr<Verifier> make_rsa_verifier(const SchemeOptions& options) {
  if (options.wanted.value_or(Scheme::rsa) != Scheme::rsa)
    throw JobError("--scheme does not go with --key-type RSA");
  return std::make_unique<RsaRecordKeyVerifier>(options);
}

}  // namespace gpucrypt
