// What the commands know of an algorithm. Signers and verifiers are shared by all threads.
#pragma once

#include <memory>
#include <optional>

#include "core/engine/operation.hpp"
#include "core/families/signatures/subject.hpp"
#include "core/parameters/curves/curve.hpp"
#include "core/parameters/keys/key.hpp"
#include "kernels/codecs/ecdsa.hpp"

namespace gpucrypt {

enum class Scheme { rsa, ecdsa, ed25519, bip340, ml_dsa };

/// As --scheme names them.
inline constexpr std::array<std::string_view, 5> kSchemeNames = {"rsa", "ecdsa", "ed25519", "bip340",
                                                                 "ml-dsa"};

bool has_ecdsa(const Curve& curve);

/// The scheme that is `wanted`, or else the usual one. These throw a JobError if the key, curve or type lacks
/// it.
Scheme scheme_of(const Key& key, std::optional<Scheme> wanted = {});
Scheme scheme_of(const Curve& curve, std::optional<Scheme> wanted = {});
Scheme scheme_of(const PostQuantumType& type, std::optional<Scheme> wanted = {});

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
  EcdsaFormat format = EcdsaFormat::der;
  bool check = true;  ///< Signatures other than RSA's are verified before they leave.
  bool low_s = false;
  std::optional<Scheme> wanted;
  SecretBytes context;         ///< ML-DSA's, for the items without one.
  bool deterministic = false;  ///< ML-DSA takes zeros for its randomness.
};

/// What a record may bring besides its subject.
struct OwnFields {
  ByteView key;                 ///< Counts only for a party that has no key of its own.
  std::optional<ByteView> aux;  ///< BIP-340's.
  ByteView signature;
  std::optional<ByteView> context;
};

/// What the host makes for the items that need it.
struct HostColumns {
  ColumnBuilder& subjects;  ///< As `Subjects::prepared`.
  ColumnBuilder& moduli;
  ColumnBuilder& exponents;
  ColumnBuilder& results;
};

/// A GPU hashes a message on one thread, some 25 times more slowly than a core does, and its whole block
/// waits. So it takes those beyond the first length only where a block has many, and none beyond the second.
inline constexpr std::size_t kShortMessageBytes = 32 << 10;
inline constexpr std::size_t kLongMessageBytes = 256 << 10;

/// Tells a party's routes apart.
using Variant = Limb;
/// An optional would come back through memory, and wait there for all the stores of the item before.
inline constexpr Variant kByHost = ~Variant{0};

/// One that signs, verifies or recovers. Unless it says otherwise, it takes digests, and the variant is their
/// hash.
class Party {
 public:
  virtual ~Party() = default;
  virtual const Problem& typical_problem() const = 0;
  /// If so, it takes a mu too.
  virtual bool takes_contexts() const { return false; }

  // These two may throw an ItemError.

  /// For a message or a digest of `size` bytes. `kByHost` if the host must `prepare` it.
  virtual Variant variant_for(Subject::Kind kind, std::size_t size, Hash hash) const;
  /// Returns nothing if it has made the result too.
  virtual std::optional<Variant> prepare(const Subject& subject, const OwnFields& own, HostColumns& columns,
                                         std::size_t item) const;

  virtual Route route(Block& block, Variant variant, const SignatureColumns& columns) const = 0;
};

class Signer : public Party {
 public:
  /// The bytes of each signature, or zero if they vary.
  virtual std::size_t width() const = 0;
  virtual std::size_t room() const { return width(); }
  virtual bool takes_aux() const { return false; }
};

class Verifier : public Party {
 public:
  /// The form of a signature, for people, with any hint: "the 256 bytes of RSA-2048".
  virtual std::string form() const = 0;
  /// False if it takes an item's own key that is no point of the curve for just another wrong key.
  virtual bool judges_keys() const { return true; }
};

/// These throw a JobError for a key that cannot do the work.
std::unique_ptr<Signer> make_signer(const Key& key, const SchemeOptions& options);
std::unique_ptr<Verifier> make_verifier(const Key& key, const SchemeOptions& options);

/// Each record brings its own key.
std::unique_ptr<Signer> make_signer(const Curve& curve, const SchemeOptions& options);
std::unique_ptr<Verifier> make_verifier(const Curve& curve, const SchemeOptions& options);
std::unique_ptr<Signer> make_signer(const PostQuantumType& type, const SchemeOptions& options);
std::unique_ptr<Verifier> make_verifier(const PostQuantumType& type, const SchemeOptions& options);

/// For `Operation::problems`.
template <class Role>
std::vector<const Problem*> typical_problems(const std::vector<std::unique_ptr<Role>>& parties) {
  std::vector<const Problem*> problems;
  problems.reserve(parties.size());
  for (const auto& party : parties) problems.push_back(&party->typical_problem());
  return problems;
}

}  // namespace gpucrypt
