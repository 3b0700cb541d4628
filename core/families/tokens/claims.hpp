// The registered claims of RFC 7519, section 4.1, that decide whether a token holds.
#pragma once

#include <string>
#include <vector>

#include "core/families/tokens/compact.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {

struct ClaimRules {
  /// When a token must hold: by the clock as its block is read, at `seconds`, or at its own `iat`.
  enum class Moment { now, given, issued };

  Moment moment = Moment::now;
  double seconds = 0;
  double leeway = 0;
  std::vector<std::string> issuers;    ///< The token must name one, unless there are none.
  std::vector<std::string> audiences;  ///< It must name one, or if there are none, have no `aud`.
  bool any_audience = false;

  /// The same rules, with the clock's seconds in place of `Moment::now`.
  ClaimRules from_now() const;

  /// Needs another moment than `now`. The first that applies of `malformed`, `expired`, `not_yet_valid`,
  /// `issuer` and `audience`; else `none`.
  ErrorCode judge(TokenObject& claims) const;
  /// For claims that it has called `malformed`.
  static Flaw why_malformed(const TokenObject& claims);
};

/// The first of `exp`, `nbf` and `iat` that is there and is no number. Empty if there is none.
std::string_view find_bad_date(const TokenObject& claims);

}  // namespace gpucrypt
