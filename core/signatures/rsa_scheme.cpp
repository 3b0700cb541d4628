#include "core/signatures/rsa_scheme.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/rsa/problems.hpp"
#include "core/rsa/signature_padding.hpp"

namespace gpucrypt {
namespace {

/// The salt rule for PSS, or nothing for PKCS#1 v1.5.
std::optional<SaltLength> pss_salt(const Key& key, const SchemeOptions& options) {
  if (options.pss.value_or(key.pss_only)) return options.salt;
  if (key.pss_only) throw JobError(key.source + ": this key is for PSS only");
  return std::nullopt;
}

std::size_t salt_bytes(const SaltLength& salt, const Pss& pss, Hash hash) {
  if (salt.rule == SaltLength::Rule::max) return pss.longest_salt();
  return salt.rule == SaltLength::Rule::exact ? salt.bytes : digest_size(hash);
}

class RsaSigner final : public Signer {
 public:
  RsaSigner(const Key& key, const SchemeOptions& options)
      : problem_(key.rsa_private()), salt_(pss_salt(key, options)) {
    if (const std::string fault = salt_fault(options.hash); !fault.empty()) {
      throw JobError(fmt::format("{}: {}", key.source, fault));
    }
  }

  const Problem& typical_problem() const override { return problem_; }
  std::size_t width() const override { return problem_.modulus_bytes(); }

  void pack(const Subject& subject, Packer& packer) const override {
    const Digest digest = subject.digest();
    const ByteSpan block = problem_.octets_of(packer.add_item(problem_));
    if (!salt_) return encode_pkcs1_signature(subject.hash, digest.view(), block);
    if (const std::string fault = salt_fault(subject.hash); !fault.empty()) {
      throw ItemError(ErrorCode::bad_length, "digest: " + fault);
    }
    const Pss pss(subject.hash, problem_.modulus_bits());
    pss.encode(digest.view(), salt_bytes(*salt_, pss, subject.hash), block);
  }

  void finish(const Outcome& outcome, Buffer& signature) const override {
    signature.append(problem_.octets_of(outcome.output));
  }

 private:
  /// Empty if the salt fits.
  std::string salt_fault(Hash hash) const {
    const Pss pss(hash, problem_.modulus_bits());
    if (!salt_ || salt_bytes(*salt_, pss, hash) <= pss.longest_salt()) return {};
    return fmt::format("{} with {} has room for a --salt-length of at most {}", problem_.name(),
                       name_of(hash), pss.longest_salt());
  }

  RsaPrivateProblem problem_;
  std::optional<SaltLength> salt_;
};

/// A record's note is its hash, in one byte, and its digest.
class RsaVerifier final : public Verifier {
 public:
  RsaVerifier(const Key& key, const SchemeOptions& options)
      : problem_(key.rsa_public()), salt_(pss_salt(key, options)) {}

  const Problem& typical_problem() const override { return problem_; }

  void pack(const Subject& subject, ByteView signature, ByteView /*public_key*/,
            Packer& packer) const override {
    const Digest digest = subject.digest();
    if (signature.size() != problem_.modulus_bytes() || !problem_.in_range(signature)) return;
    std::ranges::copy(signature, problem_.octets_of(packer.add_item(problem_)).begin());
    packer.add_note(std::array{static_cast<Byte>(subject.hash)});
    packer.add_note(digest.view());
  }

  bool is_valid(const Outcome& outcome) const override {
    if (outcome.problem == nullptr) return false;
    const auto hash = static_cast<Hash>(outcome.note[0]);
    const ByteView digest = outcome.note.subspan(1);
    const ByteSpan block = problem_.octets_of(outcome.output);
    if (!salt_) return is_pkcs1_signature(hash, digest, block);

    const Pss pss(hash, problem_.modulus_bits());
    const std::optional<std::size_t> found = pss.find_salt(digest, block);
    return found && (salt_->rule == SaltLength::Rule::any || *found == salt_bytes(*salt_, pss, hash));
  }

 private:
  RsaPublicProblem problem_;
  std::optional<SaltLength> salt_;
};

}  // namespace

std::unique_ptr<Signer> make_rsa_signer(const Key& key, const SchemeOptions& options) {
  return std::make_unique<RsaSigner>(key, options);
}

std::unique_ptr<Verifier> make_rsa_verifier(const Key& key, const SchemeOptions& options) {
  return std::make_unique<RsaVerifier>(key, options);
}

}  // namespace gpucrypt
