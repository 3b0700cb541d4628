// A token's header (RFC 7515, section 4): what a verifier heeds of it, and how a signer puts one together.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/families/tokens/compact.hpp"

namespace gpucrypt {

/// No other member is heeded, so that a token can neither bring its own key nor say where to fetch one.
struct HeaderFacts {
  std::string_view algorithm;
  // These are empty if it has none.
  std::string_view key_id;
  std::array<std::string_view, 2> thumbprints;  ///< `x5t` and `x5t#S256`.

  /// Not empty if `alg` is no string, if there is a `kid` that is none, or if there is any `crit`: this
  /// program knows no extension.
  std::string_view fault;
};

HeaderFacts read_header(TokenObject& header);

class HeaderDraft {
 public:
  /// Starts with `alg`, `typ` and any `kid`.
  HeaderDraft(std::string_view algorithm, std::string_view key_id);

  /// Adds the members of a JSON object, each in the place of any of its name; a null removes that. Throws an
  /// ItemError that starts with `field` for members that would make the token lie.
  void amend(std::string_view object, std::string_view field, TokenObject& reader);

  /// In base64url, with the dot after it.
  SecretBytes encoded() const;

 private:
  struct Member {
    std::string name;
    std::string text;  ///< The name and the value, as JSON.
  };

  std::string algorithm_;
  std::vector<Member> members_;
};

}  // namespace gpucrypt
