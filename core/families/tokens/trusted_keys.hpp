// The keys that a job trusts, and which of them a token's header asks for (RFC 8725, section 3.1).
#pragma once

#include <map>

#include "core/command/key_options.hpp"
#include "core/families/signatures/jose.hpp"
#include "core/families/signatures/scheme.hpp"
#include "core/families/tokens/header.hpp"

namespace gpucrypt {

class TrustedKeys {
 public:
  /// One key with one of its algorithms.
  struct Use {
    std::size_t key;
    std::string fingerprint;  ///< The same key may come from several files, or members of a set.
    const JoseAlgorithm& algorithm;
    std::unique_ptr<Verifier> verifier;  ///< Null if the key is too weak.
  };

  struct Choice {
    ErrorCode refusal = ErrorCode::none;
    std::size_t use = 0;  ///< Unless it is refused.
    Flaw flaw;            ///< Where the refusal alone does not say enough.
  };

  /// Takes the job's keys, passes over those that cannot verify or are too weak, and throws a JobError if
  /// none is left. `allowed` names algorithms.
  TrustedKeys(const Arguments& arguments, std::vector<std::string_view> allowed);

  /// Refuses with `malformed`, `algorithm` or `unknown_key`.
  Choice choose(const HeaderFacts& header) const;
  const Use& operator[](std::size_t use) const { return uses_[use]; }

  std::vector<const Problem*> problems() const;
  std::string identity() const;

 private:
  /// Positions in `uses_`.
  using Found = std::span<const std::size_t>;
  using Index = std::map<std::string, std::vector<std::size_t>, std::less<>>;

  void index_uses();
  static Found find(const Index& index, std::string_view name);
  Choice choose_among(std::string_view algorithm, std::initializer_list<Found> named) const;

  std::vector<std::string_view> allowed_;
  std::vector<Key> keys_;
  std::vector<Use> uses_;
  Index by_id_;
  Index by_thumbprint_;
  std::vector<std::size_t> for_any_id_;
};

}  // namespace gpucrypt
