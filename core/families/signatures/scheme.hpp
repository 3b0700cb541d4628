// What the commands know of an algorithm. Signers and verifiers are shared by all threads.
#pragma once

#include <memory>
#include <optional>

#include "core/engine/operation.hpp"
#include "core/families/signatures/subject.hpp"
#include "core/parameters/curves/curve.hpp"
#include "core/parameters/keys/key.hpp"

namespace gpucrypt {

enum class Scheme { rsa, ecdsa, ed25519, bip340 };

/// As --scheme names them.
inline constexpr std::array<std::string_view, 4> kSchemeNames = {"rsa", "ecdsa", "ed25519", "bip340"};

bool has_ecdsa(const Curve& curve);

/// The scheme that is `wanted`, or else the usual one. These throw a JobError if the key or curve lacks it.
Scheme scheme_of(const Key& key, std::optional<Scheme> wanted = {});
Scheme scheme_of(const Curve& curve, std::optional<Scheme> wanted = {});

struct SaltLength {
  /// `usual` is what the key says, or else the digest's length.
  enum class Rule { usual, digest, max, exact, any };

  Rule rule = Rule::digest;
  std::size_t bytes = 0;  ///< If it is exact.
};

/// Each algorithm reads those that concern it.
struct SchemeOptions {
  Hash hash = Hash::sha256;  ///< Of a typical subject.
  std::optional<bool> pss;   ///< If it is empty, the key decides.
  SaltLength salt;
  bool raw = false;          ///< ECDSA as r and s at full width, and not as DER.
  bool recoverable = false;  ///< With `raw`: and then v.
  bool check = true;         ///< Signatures on curves are verified before they leave.
  bool low_s = false;
  std::optional<Scheme> wanted;
};

/// What a record may bring for its signature besides its subject.
struct SigningFields {
  ByteView private_key;         ///< Counts only for a signer that has no key of its own.
  std::optional<ByteView> aux;  ///< BIP-340's.
};

/// Either call of a signer or verifier may throw an ItemError.
class Signer {
 public:
  virtual ~Signer() = default;
  virtual const Problem& typical_problem() const = 0;
  /// The bytes of each signature, or zero if they vary.
  virtual std::size_t width() const = 0;
  virtual void pack(const Subject& subject, const SigningFields& fields, Packer& packer) const = 0;
  void pack(const Subject& subject, Packer& packer) const { pack(subject, {}, packer); }

  /// Appends the signature.
  virtual void finish(const Outcome& outcome, Buffer& signature) const = 0;
};

class Verifier {
 public:
  virtual ~Verifier() = default;
  virtual const Problem& typical_problem() const = 0;

  /// `public_key` counts only for a verifier that has no key of its own. False if the signature has not even
  /// the right form; it still gets its verdict.
  virtual bool pack(const Subject& subject, ByteView signature, ByteView public_key,
                    Packer& packer) const = 0;
  virtual bool is_valid(const Outcome& outcome) const = 0;

  /// That form, for people, with any hint: "the 256 bytes of RSA-2048".
  virtual std::string form() const = 0;
};

/// These throw a JobError for a key that cannot do the work.
std::unique_ptr<Signer> make_signer(const Key& key, const SchemeOptions& options);
std::unique_ptr<Verifier> make_verifier(const Key& key, const SchemeOptions& options);

/// Each record brings its own key.
std::unique_ptr<Signer> make_signer(const Curve& curve, const SchemeOptions& options);
std::unique_ptr<Verifier> make_verifier(const Curve& curve, const SchemeOptions& options);

/// What the kernel of a curve said of a signature. Throws an ItemError for a bad public key.
bool verdict_of(const Outcome& outcome);

[[noreturn]] void refuse_public_key(std::string_view curve);

/// For `Operation::problems`.
template <class Party>
std::vector<const Problem*> typical_problems(const std::vector<std::unique_ptr<Party>>& parties) {
  std::vector<const Problem*> problems;
  problems.reserve(parties.size());
  for (const auto& party : parties) problems.push_back(&party->typical_problem());
  return problems;
}

}  // namespace gpucrypt
