#include "core/families/signatures/ml_dsa/scheme.hpp"

#include <fmt/format.h>

#include "core/families/signatures/ml_dsa/key_maker.hpp"
#include "core/parameters/keys/post_quantum_der.hpp"
#include "core/plumbing/support/openssl.hpp"
#include "kernels/codecs/ml_dsa.hpp"
#include "kernels/runtime/entropy.hpp"

namespace gpucrypt {
namespace ml_dsa {
namespace {

void stream_mu(Preamble preamble, ByteView context, const Subject& subject, ByteSpan mu) {
  const openssl::Owned<EVP_MD_CTX, EVP_MD_CTX_free> state(openssl::check(EVP_MD_CTX_new(), "hash"));
  const auto absorb = [&](ByteView piece) {
    openssl::check(EVP_DigestUpdate(state.get(), piece.data(), piece.size()), "hash");
  };
  openssl::check(EVP_DigestInit(state.get(), EVP_shake256()), "hash");
  absorb(preamble.before(context));
  absorb(context);
  subject.kind == Subject::Kind::file ? read_in_pieces(as_text(subject.bytes), absorb)
                                      : absorb(subject.bytes);
  openssl::check(EVP_DigestFinalXOF(state.get(), mu.data(), mu.size()), "hash");
}

/// `Role` is `Signer` or `Verifier`. All items go one way.
template <class Role, class ItsProblem>
class LatticeParty : public Role {
 public:
  LatticeParty(PostQuantumId id, const PostQuantumKey* key, bool is_checked, const SchemeOptions& options)
      : problem_({id, key != nullptr ? std::optional(*key) : std::nullopt, is_checked}),
        shared_preamble_(key != nullptr ? Preamble::of_public(key->public_key) : Preamble{}),
        context_(options.context) {}

  const Problem& typical_problem() const final { return problem_; }
  bool takes_contexts() const final { return true; }

  Variant variant_for(Subject::Kind kind, std::size_t size, Hash /*hash*/) const final {
    refuse_digest(kind);
    if (kind == Subject::Kind::mu && !context_.empty())
      throw ItemError(ErrorCode::bad_record, "mu: stands for the context too; leave out --context");
    return Party::variant_for(kind, size, {});
  }

  std::optional<Variant> prepare(const Subject& subject, const OwnFields& own, HostColumns& columns,
                                 std::size_t item) const final {
    refuse_digest(subject.kind);
    const ByteView context = own.context.value_or(context_);
    if (context.size() > kMostContextBytes)
      throw explain({.reason = Reason::too_large, .detail = context.size()}, {});
    std::array<Byte, kHashBytes> mu;
    stream_mu(has_own_keys() ? own_preamble(own.key) : shared_preamble_, context, subject, mu);
    columns.subjects.set(item, mu);
    return Variant{};
  }

 protected:
  /// Throws an ItemError.
  virtual Preamble own_preamble(ByteView key) const = 0;

  const Parameters& set() const { return problem_.form().set; }
  bool has_own_keys() const { return !problem_.form().shared_key; }

  Codec codec(Block& block, const SignatureColumns& columns) const {
    return {problem_.layout(), shared_preamble_, block.put(context_), columns};
  }

  ItemError explain(const Fault& fault, std::string_view field) const {
    const std::size_t size = size_in(fault);
    if (fault.reason == Reason::too_large)
      return {ErrorCode::bad_length,
              fmt::format("context: has {} bytes, but may have {}", size, kMostContextBytes)};
    if (field == "public_key") {
      return {ErrorCode::bad_length,
              fmt::format(
                  "public_key: these {} bytes are neither the {} of an {} key nor its SubjectPublicKeyInfo",
                  size, set().public_key_bytes(), problem_.name())};
    }
    return {ErrorCode::bad_length, fmt::format("{}: has {} bytes, but needs {}", field, size,
                                               field == "aux" ? kSeedBytes : kHashBytes)};
  }

  ItsProblem problem_;

 private:
  static void refuse_digest(Subject::Kind kind) {
    if (kind == Subject::Kind::digest)
      throw ItemError(ErrorCode::bad_record,
                      "digest: ML-DSA signs the message itself; give message, text, file or mu");
  }

  Preamble shared_preamble_;
  SecretBytes context_;
};

class LatticeSigner final : public LatticeParty<Signer, MlDsaSignProblem> {
 public:
  LatticeSigner(PostQuantumId id, const PostQuantumKey* key, const SchemeOptions& options)
      : LatticeParty(id, key, options.check, options), key_maker_(id), is_hedged_(!options.deterministic) {}

  std::size_t width() const override { return set().signature_bytes(); }
  bool takes_aux() const override { return true; }

  Route route(Block& block, Variant /*variant*/, const SignatureColumns& given) const override {
    SignatureColumns columns = given;
    if (has_own_keys()) {
      columns.keys = block.make_column(block.size(), set().both_keys_bytes());
      key_maker_.derive(block, given.keys, columns.keys);
    }
    return {problem_, Signing{codec(block, columns), is_hedged_, draw_entropy()},
            std::bind_front(&LatticeSigner::explain, this)};
  }

 private:
  Preamble own_preamble(ByteView key) const override {
    return Preamble::of_private(key_maker_.derive(key).expanded.data());
  }

  MlDsaKeyMaker key_maker_;
  bool is_hedged_;
};

class LatticeVerifier final : public LatticeParty<Verifier, MlDsaVerifyProblem> {
 public:
  LatticeVerifier(PostQuantumId id, const PostQuantumKey* key, const SchemeOptions& options)
      : LatticeParty(id, key, true, options), key_prefix_(key_info_prefix(id)) {}

  std::string form() const override {
    return fmt::format("the {} bytes of {}", set().signature_bytes(), problem_.name());
  }

  Route route(Block& block, Variant /*variant*/, const SignatureColumns& columns) const override {
    return {problem_, Verifying{codec(block, columns), block.put(key_prefix_)},
            std::bind_front(&LatticeVerifier::explain, this)};
  }

 private:
  Preamble own_preamble(ByteView given) const override {
    const ByteView key = bare_public_key(given, set().public_key_bytes(), key_prefix_);
    if (key.empty()) throw explain({.reason = Reason::wrong_length, .detail = given.size()}, "public_key");
    return Preamble::of_public(std::vector(key.begin(), key.end()));
  }

  ByteView key_prefix_;
};

}  // namespace
}  // namespace ml_dsa

std::unique_ptr<Signer> make_ml_dsa_signer(PostQuantumId id, const PostQuantumKey* key,
                                           const SchemeOptions& options) {
  return std::make_unique<ml_dsa::LatticeSigner>(id, key, options);
}

std::unique_ptr<Verifier> make_ml_dsa_verifier(PostQuantumId id, const PostQuantumKey* key,
                                               const SchemeOptions& options) {
  return std::make_unique<ml_dsa::LatticeVerifier>(id, key, options);
}

}  // namespace gpucrypt
