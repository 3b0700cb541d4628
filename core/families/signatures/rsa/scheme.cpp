#include "core/families/signatures/rsa/scheme.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/families/rsa/problems.hpp"
#include "core/families/rsa/record_keys.hpp"
#include "core/families/rsa/signature_padding.hpp"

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

  void pack(const Subject& subject, const SigningFields& /*fields*/, Packer& packer) const override {
    const Digest digest = subject.digest();
    const ByteSpan block = problem_.octets_of(packer.add_item(problem_));
    if (!pss_) return encode_pkcs1_signature(subject.hash, digest.view(), block);
    if (const std::string fault = salt_fault(subject.hash); !fault.empty()) {
      throw ItemError(ErrorCode::bad_length, "digest: " + fault);
    }
    pss_->padding(subject.hash).encode(digest.view(), pss_->salt_bytes(subject.hash), block);
  }

  void finish(const Outcome& outcome, Buffer& signature) const override {
    signature.append(problem_.octets_of(outcome.output));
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

/// A record's note is its hash, in one byte, and its digest.
void add_digest_note(Hash hash, const Digest& digest, Packer& packer) {
  packer.add_note(std::array{static_cast<Byte>(hash)});
  packer.add_note(digest.view());
}

/// Whether `block` is an encoding of the digest in `note`. Overwrites `block`.
bool encodes_digest(ByteSpan block, ByteView note, const std::optional<PssRules>& pss) {
  const auto hash = static_cast<Hash>(note[0]);
  const ByteView digest = note.subspan(1);
  if (!pss) return is_pkcs1_signature(hash, digest, block);

  const std::optional<std::size_t> found = pss->padding(hash).find_salt(digest, block);
  if (!found || *found < pss->least_salt() || !pss->objection(hash).empty()) return false;
  return pss->salt.rule == SaltLength::Rule::any || *found == pss->salt_bytes(hash);
}

class RsaVerifier final : public Verifier {
 public:
  RsaVerifier(const Key& key, const SchemeOptions& options)
      : problem_(key.rsa_public()), pss_(pss_rules(key, options)) {}

  const Problem& typical_problem() const override { return problem_; }

  bool pack(const Subject& subject, ByteView signature, ByteView /*public_key*/,
            Packer& packer) const override {
    const Digest digest = subject.digest();
    if (signature.size() != problem_.modulus_bytes()) return false;
    if (!is_below(signature, problem_.modulus())) return true;
    copy_to(signature, problem_.octets_of(packer.add_item(problem_)).data());
    add_digest_note(subject.hash, digest, packer);
    return true;
  }

  std::string form() const override {
    return fmt::format("the {} bytes of {}", problem_.modulus_bytes(), problem_.name());
  }

  bool is_valid(const Outcome& outcome) const override {
    return outcome.problem != nullptr &&
           encodes_digest(problem_.octets_of(outcome.output), outcome.note, pss_);
  }

 private:
  RsaPublicProblem problem_;
  std::optional<PssRules> pss_;
};

class RsaRecordKeyVerifier final : public Verifier {
 public:
  explicit RsaRecordKeyVerifier(const SchemeOptions& options) : options_(options) {}

  const Problem& typical_problem() const override { return keys_.typical_problem(); }

  bool pack(const Subject& subject, ByteView signature, ByteView public_key, Packer& packer) const override {
    const RsaKeyView key = unwrap_rsa_key(public_key, "public_key");
    const Digest digest = subject.digest();
    if (signature.size() != key.n.size()) return false;
    if (!is_below(signature, key.n)) return true;
    keys_.pack(key, packer, [&](ByteSpan block) { copy_to(signature, block.data()); });
    add_digest_note(subject.hash, digest, packer);
    return true;
  }

  std::string form() const override { return "as long as the modulus of its key"; }

  bool is_valid(const Outcome& outcome) const override {
    if (outcome.problem == nullptr) return false;
    const auto [block, modulus_bits] = RsaRecordKeys::power_of(outcome);
    std::optional<PssRules> pss;
    if (options_.pss.value_or(false)) pss = {options_.salt, std::nullopt, modulus_bits};
    return encodes_digest(block, outcome.note, pss);
  }

 private:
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
